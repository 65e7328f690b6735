use std::sync::Arc;

use metagine_collision::{Body, Layers, Mask, Response, Shape, Sides, Solidity};
use metagine_content::{Assets, Boxes, Cel, Sprite};
use metagine_core::{Name, Pose, Rect, Vec2, math::snap};
use metagine_draw::Style;
use serde::{Deserialize, Serialize};

use crate::{Collider, Edge, collider::named_boxes};

/// A sprite that reaches no further than this from its origin is small, whatever its shape.
const COMPACT: f32 = 12.0;

/// One thing in a [`World`](crate::World). Any field can be set at any time.
///
/// ```
/// # use metagine_core::vec2;
/// # use metagine_entity::Entity;
/// let spark = Entity { velocity: vec2(0.0, -2.0), lifetime: Some(30), ..Entity::new("spark", vec2(9.0, 9.0), ()) };
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entity<T> {
    /// Where its origin is. Setting this teleports it; only its velocity is swept.
    pub pos: Vec2,
    /// In pixels a tick.
    pub velocity: Vec2,
    /// Added to the velocity in each tick, before it moves. Its y is the entity's [gravity](crate::Gravity).
    pub acceleration: Vec2,
    /// A negative part flips it.
    pub scale: Vec2,
    /// Clockwise, in radians.
    pub rotation: f32,
    /// Added to the rotation in each tick. This turn is swept, and setting the rotation is not.
    pub spin: f32,
    /// What it shows.
    pub sprite: Option<Name>,
    /// The ticks since its animation began.
    pub age: u32,
    /// A frame to hold, instead of playing the animation.
    pub frame: Option<u16>,
    /// Its tint and drawing layer.
    pub style: Style,
    /// For how many more ticks it is drawn white.
    pub flash: u8,
    /// Whether it is left out of the picture. It still collides.
    pub hidden: bool,
    /// Its shape.
    pub collider: Collider,
    /// What it is and what it can hit. It starts on no layer, so it collides with nothing.
    pub layers: Layers,
    /// How many more steps until it is despawned.
    pub lifetime: Option<u32>,
    /// What it does at the edge of the world's area.
    pub edge: Edge,
    /// Whether its box is stopped by solid tiles and entities, and slides along them.
    pub slides: bool,
    /// What it does at solid tiles and entities in place of sliding: bounce, or stop.
    pub response: Response,
    /// How many pixels it steps aside, or up, to slide round a corner that it catches on.
    pub nudge: u8,
    /// Whether it falls through one-way floors.
    pub drops: bool,
    /// How fast those that slide can push it, in pixels a tick. Above 0, it is solid and slides.
    pub pushable: f32,
    /// Whether it stops those that slide, bounce or stop.
    pub solidity: Solidity,
    /// The sides on which the last step stopped it. `below` is the grounded flag.
    pub touching: Sides,
    /// Whether the last step left it with no room: squeezed by a solid, or too large for where it is.
    pub crushed: bool,
    /// The game's own.
    pub data: T,
}

impl<T> Entity<T> {
    /// An entity at rest that shows `sprite`.
    pub fn new(sprite: impl Into<Name>, pos: Vec2, data: T) -> Self {
        Self { sprite: Some(sprite.into()), ..Self::shaped(Collider::Sprite, pos, data) }
    }

    /// An entity at rest that has a shape and no sprite.
    pub fn shaped(collider: impl Into<Collider>, pos: Vec2, data: T) -> Self {
        Self {
            pos,
            velocity: Vec2::ZERO,
            acceleration: Vec2::ZERO,
            scale: Vec2::ONE,
            rotation: 0.0,
            spin: 0.0,
            sprite: None,
            age: 0,
            frame: None,
            style: Style::default(),
            flash: 0,
            hidden: false,
            collider: collider.into(),
            layers: Layers::NONE,
            lifetime: None,
            edge: Edge::Free,
            slides: false,
            response: Response::None,
            nudge: 0,
            drops: false,
            pushable: 0.0,
            solidity: Solidity::Open,
            touching: Sides::default(),
            crushed: false,
            data,
        }
    }

    /// Its position, scale and rotation.
    #[inline]
    pub fn pose(&self) -> Pose {
        Pose { pos: self.pos, scale: self.scale, rotation: self.rotation }
    }

    /// Starts the animation `sprite`, unless that is playing already.
    pub fn play(&mut self, sprite: impl Into<Name>) {
        let sprite = Some(sprite.into());
        if self.sprite != sprite {
            (self.sprite, self.age, self.frame) = (sprite, 0, None);
        }
    }

    /// Whether its animation has played through once.
    pub fn has_played(&self, assets: &Assets) -> bool {
        self.animation(assets).is_none_or(|sprite| self.age >= sprite.ticks())
    }

    /// Turns its velocity towards `wanted`, by at most `agility` pixels a tick. See [`steer`](crate::steer).
    pub fn steer(&mut self, wanted: Vec2, agility: f32) {
        self.velocity = self.velocity.move_towards(wanted, agility.max(0.0));
    }

    /// The picture that it shows now.
    #[inline(always)]
    pub fn cel<'a>(&self, assets: &'a Assets) -> Option<&'a Cel> {
        let sprite = self.animation(assets)?;
        Some(if let Some(frame) = self.frame { sprite.frame(frame.into()) } else { sprite.at(self.age) })
    }

    /// It as the collision crate sees it, at rest. It has none when it collides as a sprite and has no sprite.
    #[inline(always)]
    pub fn body<'a>(&'a self, assets: &'a Assets) -> Option<Body<'a>> {
        let shape = self.collider.shape(
            assets,
            #[inline(always)]
            || self.cel(assets),
        )?;
        Some(Body::new(shape, self.pose()).with_layers(self.layers))
    }

    /// The upright box around its collider. It is empty when there is nothing to collide with.
    pub fn bounds(&self, assets: &Assets) -> Rect {
        self.body(assets).map_or(Rect::default(), |body| body.bounds())
    }

    /// Where the boxes of that name are, on the frame that it shows. When it is turned, they are the upright ones around
    /// them.
    pub fn boxes<'a>(&self, assets: &'a Assets, name: impl Into<Name>) -> impl Iterator<Item = Rect> + 'a {
        let place = self.pose().pixels(self.cel(assets).map_or(Vec2::ZERO, |cel| cel.origin));
        let rects = named_boxes(assets, self.cel(assets), name.into()).map_or(&[][..], Boxes::rects);
        rects.iter().map(move |&rect| place.bounds(rect))
    }

    /// Clears the pixels that `brush` covers when its origin is at `point`, which is a place in the world such as a
    /// hit's. An entity that collides as its sprite first gets a [mask of its own](Collider::Mask); other shapes do
    /// not erode.
    pub fn erode(&mut self, assets: &Assets, brush: &Mask, point: Vec2) {
        if let (Collider::Sprite, Some(cel)) = (&self.collider, self.cel(assets)) {
            self.collider = Collider::Mask(cel.mask.clone());
        }
        let pose = self.pose();
        if let Collider::Mask(mask) = &mut self.collider {
            let corner = pose.pixels(mask.origin).inverse().point(point).floor() + snap(-brush.origin);
            if corner.is_finite() {
                Arc::make_mut(mask).erode(brush, corner.as_ivec2());
            }
        }
    }

    /// Whether solids stop it.
    #[inline(always)]
    pub(crate) fn is_mover(&self) -> bool {
        self.slides || self.response != Response::None || self.pushable > 0.0
    }

    /// What it is to those that solids stop.
    #[inline(always)]
    pub(crate) fn obstructs(&self) -> Solidity {
        if self.pushable > 0.0 { Solidity::Solid } else { self.solidity }
    }

    /// Its convex shape among solids, unless that is an upright box. Pixels count as the box around them, and what
    /// slides is always upright.
    pub(crate) fn outline<'a>(&'a self, assets: &'a Assets) -> Option<Shape<'a>> {
        if self.is_mover() && self.response == Response::None {
            return None;
        }
        let is_turned = self.rotation != 0.0 && self.pose().exact().x.element_product() != 0.0;
        match (&self.collider, self.body(assets).map(|body| body.shape)) {
            (Collider::Sprite, _) => is_turned.then(|| Shape::Box(self.plain_extent(assets))),
            (_, Some(Shape::Mask(mask))) => is_turned.then(|| Shape::Box(mask.bounds().moved(-mask.origin))),
            (_, Some(Shape::Box(rect))) => is_turned.then_some(Shape::Box(rect)),
            (_, shape) => shape,
        }
    }

    /// The upright box around what it is among solids, from its position.
    #[inline]
    pub(crate) fn solid_extent(&self, outline: Option<Shape>, assets: &Assets) -> Rect {
        match outline {
            Some(shape) => Body::new(shape, Pose { pos: Vec2::ZERO, ..self.pose() }).bounds(),
            None => self.extent(assets),
        }
    }

    #[inline(always)]
    pub(crate) fn animation<'a>(&self, assets: &'a Assets) -> Option<&'a Sprite> {
        assets.sprites.get_or_report(self.sprite?)
    }

    /// The upright box around its collider in every frame, from its position, so that it is the same while it
    /// animates or moves by less than a pixel.
    #[inline(always)]
    pub(crate) fn extent(&self, assets: &Assets) -> Rect {
        match self.collider {
            Collider::Sprite if self.pose().is_plain() => self.plain_extent(assets),
            Collider::Box(rect) if self.pose().is_plain() && !rect.is_empty() && rect.size().is_finite() => rect,
            Collider::Circle(radius) if self.pose().is_plain() && (1e-30..1e30).contains(&radius) => {
                Rect::default().grown(radius)
            }
            _ => self.posed_extent(assets),
        }
    }

    /// A box that holds the pixels of a sprite that is turned or flipped, and takes no trigonometry to find. There is
    /// none for one that is long and turned, to which such a box would bring too many neighbours.
    #[inline(always)]
    pub(crate) fn rough_extent(&self, assets: &Assets) -> Option<Rect> {
        if !matches!(self.collider, Collider::Sprite) {
            return None;
        }
        let sprite = self.animation(assets)?;
        let upright = sprite.mask_bounds();
        let scale = self.scale.abs();
        let radius = sprite.mask_radius() * scale.max_element();
        let is_real = (scale.min_element() > 1e-6) & (radius + self.rotation.abs() < 1e6) & !upright.is_empty();
        if self.rotation == 0.0 {
            // Its corner is rounded to a pixel both before and after it is scaled.
            let ends = [upright.min * self.scale, upright.max * self.scale];
            let rough = Rect { min: ends[0].min(ends[1]), max: ends[0].max(ends[1]) };
            is_real.then(|| rough.grown(scale.max_element() / 2.0 + 1.0))
        } else {
            let is_compact = radius <= COMPACT || radius <= (upright.size() * scale).min_element();
            (is_real & is_compact).then(|| Rect::default().grown(radius + 0.51))
        }
    }

    #[inline(always)]
    pub(crate) fn plain_extent(&self, assets: &Assets) -> Rect {
        const NOTHING: &Rect = &Rect::new(0.0, 0.0, 0.0, 0.0);
        self.animation(assets).map_or(*NOTHING, Sprite::mask_bounds)
    }

    #[inline(never)]
    fn posed_extent(&self, assets: &Assets) -> Rect {
        let pose = Pose { pos: Vec2::ZERO, ..self.pose() };
        let around = |shape| Body::new(shape, pose).bounds();
        match (&self.collider, self.animation(assets)) {
            (Collider::Sprite, Some(sprite)) if sprite.frames().len() > 1 => {
                let frames = sprite.frames().iter().map(|cel| around(Shape::Mask(&cel.mask)));
                frames.filter(|bounds| !bounds.is_empty()).reduce(Rect::union).unwrap_or_default()
            }
            _ => self.body(assets).map_or(Rect::default(), |body| around(body.shape)),
        }
    }
}

/// A box that holds an entity's [extent](Entity::extent), given one that holds its [rough
/// extent](Entity::rough_extent). The first is the box around a turned box, whose corners can be further out than any
/// pixel.
#[inline(always)]
pub(crate) fn at_most(rough: Rect) -> Rect {
    rough.grown(rough.size().max_element() / 4.0 + 2.0)
}
