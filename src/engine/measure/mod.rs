//! Numbers about an [`Image`]: [`stats`](Image::stats), [`histogram`](Image::histogram),
//! [`regions`](Image::regions) and [`corners`](Image::corners). They are found on the GPU, and only
//! they are read back.

mod connected;
mod corners;
mod labelled;
mod records;
mod region;
mod regions;
mod samples;

pub use corners::Corner;
pub use region::Region;
pub use regions::RegionOptions;
pub use samples::Stats;
