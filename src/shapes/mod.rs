//! Shape recognition: the outlines of road signs, or any outline, in a photo or an edge picture.
//!
//! ```no_run
//! use texelflow::Gpu;
//! use texelflow::shapes::{ShapeOptions, Template};
//!
//! let gpu = Gpu::headless()?;
//! let photo = gpu.open("street.jpg")?;
//! for shape in photo.shapes(&ShapeOptions::default().min_size(40))? {
//!     println!("{} at {:?}", shape.kind(), shape.center());
//! }
//!
//! let hand = Template::new(&gpu.open("hand.png")?)?;
//! let hands = photo.shapes(&ShapeOptions::default().like(hand))?;
//! photo.draw_shapes(&hands)?.save("hands.png")?;
//! # Ok::<(), texelflow::Error>(())
//! ```

mod buckets;
mod draw;
mod edges;
mod extract;
mod figure;
mod fit;
mod geometry;
mod least_squares;
mod matches;
mod polygons;
mod rounds;
mod search;
mod segments;
mod shape;
mod signs;
mod template;
mod voting;

pub use search::ShapeOptions;
pub use shape::{Shape, ShapeKind};
pub use template::Template;
