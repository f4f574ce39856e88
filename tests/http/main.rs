//! Tests of the real binary, over real HTTP. They are one program, so that they can share a server.

mod harness;
mod referee;

mod access;
mod batch;
mod caching;
mod clients;
mod command_line;
mod commands;
mod design;
mod documents;
mod hints;
mod overload;
mod pieces;
mod progress;
mod readme;
mod requests;
mod routes;
mod store;
