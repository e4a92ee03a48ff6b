//! Particles that orbit a centre. They are made, moved and drawn without leaving the GPU.

use texelflow::{Buffer, Depth, Gpu, Image, ImageDesc, Kernel, Layout, Result, Size};

pub struct Galaxy {
    /// The position and the velocity of each.
    pub particles: Buffer<[f32; 4]>,
    /// How many were in each pixel of the last picture.
    pub counts: Buffer<u32>,
    picture: Image,
    step: Kernel,
    count: Kernel,
    shade: Kernel,
}

impl Galaxy {
    /// So many particles, to be drawn `side` pixels square.
    pub fn new(gpu: &Gpu, particles: usize, side: u32) -> Result<Self> {
        let (particles, size) = (gpu.buffer(particles)?, Size::new(side, side));
        let seed = gpu.kernel("seed.glsl", include_str!("seed.glsl"))?;
        seed.call().buffer("Particles", &particles).for_each(&particles)?;
        Ok(Self {
            particles,
            counts: gpu.buffer(size.area() as usize)?,
            picture: gpu.image(ImageDesc::new(size, Layout::Rgb, Depth::U8))?,
            step: gpu.kernel("step.glsl", include_str!("step.glsl"))?,
            count: gpu.kernel("count.glsl", include_str!("count.glsl"))?,
            shade: gpu.kernel("shade.glsl", include_str!("shade.glsl"))?,
        })
    }

    pub fn advance(&self, seconds: f32) -> Result<()> {
        let step = self.step.call().buffer("Particles", &self.particles);
        step.set("seconds", seconds).for_each(&self.particles)
    }

    pub fn draw(&self) -> Result<&Image> {
        let (particles, counts) = (&self.particles, &self.counts);
        counts.clear()?;
        let count = self.count.call().buffer("Particles", particles).buffer("Counts", counts);
        count.set("side", self.picture.desc().size().width).for_each(particles)?;

        let exposure = counts.capacity() as f64 / particles.capacity() as f64;
        let shade = self.shade.call().buffer("Counts", counts).image("picture", &self.picture);
        shade.set("exposure", exposure).for_each(counts)?;
        Ok(&self.picture)
    }
}
