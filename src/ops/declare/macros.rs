//! The `op!` and `choice!` declarations.

/// Declares an op: its typed value with a setter for each parameter, and its [`OpInfo`].
///
/// ```text
/// op! {
///     /// A summary line, then the rest of the doc.
///     Blur("blur", keeps_size) {
///         /// A parameter: its type, its default, and calls that narrow its `Param`.
///         sigma: f64 = 1.0 => within(0, 1000);
///     }
/// }
/// ```
///
/// An op is `keeps_size`, and so takes `region`, or `changes_size`.
///
/// [`OpInfo`]: super::OpInfo
macro_rules! op {
    (
        $(#[doc = $doc:literal])*
        $Op:ident($name:literal, $size:ident) {
            $(
                $(#[doc = $field_doc:literal])*
                $field:ident: $type:ident $(<$inner:ty>)? = $default:expr
                    $(=> $($narrow:ident($($argument:expr),*)).+)?;
            )*
        }
    ) => {
        op! {
            @struct
            $(#[doc = $doc])*
            ///
            /// ```
            #[doc = concat!(" # use texelflow::{Pipeline, ops::", stringify!($Op), "};")]
            #[doc = concat!(" let pipeline = Pipeline::new().then(", stringify!($Op), "::default());")]
            #[doc = concat!(" assert!(pipeline.to_string().starts_with(\"", $name, "\"));")]
            /// ```
            $Op $($field: $type $(<$inner>)? = $default;)*
        }

        impl $Op {
            op!(@new $($field: $type $(<$inner>)?;)*);
            $(
                $(#[doc = $field_doc])*
                #[must_use]
                pub fn $field(mut self, $field: op!(@argument $type $(<$inner>)?)) -> Self {
                    self.$field = op!(@stored $type, $field);
                    self
                }
            )*
            op!(@region $size);

            /// Names the step, so that [`Plan::set`](crate::Plan::set) can tell it from others.
            #[must_use]
            pub fn id(self, id: &str) -> $crate::Step {
                $crate::Step::from(self).id(id)
            }

            pub(crate) fn info() -> &'static $crate::OpInfo {
                use $crate::ops::declare::Emit;
                static INFO: $crate::OpInfo = $crate::OpInfo {
                    name: $name,
                    doc: concat!($($doc, "\n"),*),
                    keeps_size: op!(@keeps $size),
                    data: $Op::DATA,
                    params: std::sync::LazyLock::new(|| vec![$(
                        $crate::Param::for_field::<$type $(<$inner>)?>(
                            stringify!($field),
                            concat!($($field_doc),*),
                            &$default,
                        )$($(.$narrow($($argument),*))+)?
                    ),*]),
                    file_params: $Op::file_params,
                    companions: $Op::companions,
                    emit: |_step, graph, input| {
                        $Op { $($field: _step.field(stringify!($field)).unwrap_or($default)),* }
                            .emit_all(graph, input)
                    },
                };
                &INFO
            }
        }

        impl From<$Op> for $crate::Step {
            fn from(_op: $Op) -> Self {
                let step = Self::new($Op::info());
                $(
                    let step = match $crate::ops::declare::Field::to_value(&_op.$field) {
                        Some(value) => step.set(stringify!($field), value),
                        None => step,
                    };
                )*
                step
            }
        }
    };

    (@struct $(#[$doc:meta])* $Op:ident) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq)]
        #[non_exhaustive]
        pub struct $Op {}

        // Unlike a unit struct, this can stay when the op gains a parameter.
        #[doc = concat!("The op [`struct@", stringify!($Op), "`], with its defaults.")]
        #[allow(non_upper_case_globals)]
        pub const $Op: $Op = $Op {};
    };
    (@struct $(#[$doc:meta])* $Op:ident $($field:ident: $type:ty = $default:expr;)+) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $Op {
            $($field: $type,)+
        }

        impl Default for $Op {
            fn default() -> Self {
                Self { $($field: $default,)+ }
            }
        }
    };

    (@new) => {};
    (@new $field:ident: $type:ident $(<$inner:ty>)?; $($others:tt)*) => {
        #[doc = concat!("The op with this `", stringify!($field), "`, and defaults otherwise.")]
        pub fn new($field: op!(@argument $type $(<$inner>)?)) -> Self {
            Self::default().$field($field)
        }
    };

    (@argument Option<$inner:ty>) => { $inner };
    (@argument Vec<$inner:ty>) => { &[$inner] };
    (@argument OptionalNumbers) => { &[f64] };
    (@argument ImageName) => { &str };
    (@argument OptionalImageName) => { &str };
    (@argument FileText) => { &str };
    (@argument OptionalFileText) => { &str };
    (@argument File) => { impl AsRef<std::path::Path> };
    (@argument Level) => { impl Into<Level> };
    (@argument $type:ident) => { $type };

    (@stored OptionalImageName, $value:ident) => { Some($value.into()) };
    (@stored OptionalFileText, $value:ident) => { Some($value.into()) };
    (@stored OptionalNumbers, $value:ident) => { Some($value.into()) };
    (@stored $type:ident, $value:ident) => { $value.into() };

    (@keeps keeps_size) => { true };
    (@keeps changes_size) => { false };

    (@region changes_size) => {};
    (@region keeps_size) => {
        /// Changes only these rectangles, of which there may be 256.
        #[must_use]
        pub fn region(self, rects: &[$crate::Rect]) -> $crate::Step {
            $crate::Step::from(self).set("region", rects)
        }
    };
}

/// Declares an enum whose variants are words in pipeline text, or with `impl`, only the words.
macro_rules! choice {
    ($(#[$doc:meta])* $Enum:ident { $($(#[$variant_doc:meta])* $Variant:ident = $word:literal,)+ }) => {
        $(#[$doc])*
        ///
        /// In pipeline text it is a word:
        ///
        /// ```
        #[doc = concat!(" # use texelflow::{Value, ops::", stringify!($Enum), "};")]
        #[doc = concat!($(
            " assert_eq!(Value::from(", stringify!($Enum), "::", stringify!($Variant),
            "), Value::from(\"", $word, "\"));\n"
        ),+)]
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $Enum {
            $($(#[$variant_doc])* $Variant,)+
        }

        choice!(impl $Enum { $($Variant = $word,)+ });
    };
    (impl $Enum:ident { $($Variant:ident = $word:literal,)+ }) => {
        impl From<$Enum> for $crate::Value {
            fn from(choice: $Enum) -> Self {
                match choice {
                    $($Enum::$Variant => $word.into(),)+
                }
            }
        }

        impl $crate::ops::declare::Field for $Enum {
            fn param() -> $crate::Param {
                $crate::Param::of_kind($crate::ParamKind::Choice).with_words(&[$($word),+])
            }

            fn to_value(&self) -> Option<$crate::Value> {
                Some((*self).into())
            }

            fn from_value(value: &$crate::Value) -> Self {
                match &*value.spelling() {
                    $($word => Self::$Variant,)+
                    other => unreachable!("`{other}` passed the check of a choice"),
                }
            }
        }
    };
}

pub(crate) use {choice, op};
