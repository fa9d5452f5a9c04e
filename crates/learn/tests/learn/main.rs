mod binning;
mod cascade;
mod classifiers;
mod clustering;
mod forest;
mod network;
