//! What we ask of a context of our own.

use glutin::context::{
    ContextApi, ContextAttributes, ContextAttributesBuilder, GlProfile, Robustness, Version,
};
use glutin::error::Result;
use raw_window_handle::RawWindowHandle;

/// Has `create` make an OpenGL 4.3 context: if the driver can, one that keeps stray accesses
/// inside their buffers and hears of a GPU reset. Without that news, some drivers abort and
/// others pass off stale memory as a result.
pub(super) fn with_best_attributes<T>(
    window: Option<RawWindowHandle>,
    create: impl Fn(&ContextAttributes) -> Result<T>,
) -> Result<T> {
    let create = |robustness| {
        let attributes = ContextAttributesBuilder::new()
            .with_context_api(ContextApi::OpenGl(Some(Version::new(4, 3))))
            .with_profile(GlProfile::Core)
            .with_robustness(robustness);
        create(&attributes.build(window))
    };
    create(Robustness::RobustLoseContextOnReset).or_else(|_| create(Robustness::NotRobust))
}
