//! The web: searching it, and reading a page of it.

mod page;
mod search;

pub use reqwest::Url;

pub use self::{
    page::{Page, fetch, public_address},
    search::Search,
};
