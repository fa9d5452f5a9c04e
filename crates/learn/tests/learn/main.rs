mod binning;
mod cascade;
mod clustering;
mod forest;
mod network;
