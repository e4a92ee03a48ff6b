//! Numbers about an [`Image`](crate::Image): [`stats`](crate::Image::stats),
//! [`histogram`](crate::Image::histogram), [`regions`](crate::Image::regions) and
//! [`corners`](crate::Image::corners). They are found on the GPU, and only they are read back.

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
