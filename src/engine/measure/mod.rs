//! Numbers about an [`Image`]: [`stats`](Image::stats), [`histogram`](Image::histogram) and
//! [`regions`](Image::regions). They are found on the GPU, and only they are read back.

mod region;
mod regions;
mod samples;

pub use region::Region;
pub use regions::RegionOptions;
pub use samples::Stats;
