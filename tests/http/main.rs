//! Tests of the real binary, over real HTTP. They are one program, so that they can share a server.

mod harness;
mod referee;

mod access;
mod caching;
mod clients;
mod command_line;
mod documents;
mod overload;
mod pieces;
mod readme;
mod requests;
mod routes;
mod store;
