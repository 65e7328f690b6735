use std::f32::consts::TAU;

use metagine_core::Vec2;
use rapier2d::{
    math::Pose,
    prelude::{GenericJoint, ImpulseJointHandle, JointAxesMask, JointAxis, MotorModel, RopeJoint, SpringJoint},
};
use serde::{Deserialize, Serialize};

use crate::{BodyId, Physics, TICKS};

/// So high that the solver's passes are all that limits a motor, and how many more of those its body gets.
const MOTOR_GRIP: f32 = 1e9;
const MOTOR_PASSES: usize = 28;

/// Names one joint for as long as it exists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct JointId(ImpulseJointHandle);

/// How two bodies are held together. Places and directions are in the world, as the bodies stand when joined.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Joint {
    /// They move as one.
    Weld,
    /// They turn around a shared point.
    Hinge {
        /// The point.
        at: Vec2,
        /// The least and most that the second may turn, in radians.
        limits: Option<[f32; 2]>,
    },
    /// The second slides along a line on the first.
    Slider {
        /// The direction of the line.
        along: Vec2,
        /// The least and most that it may slide, in pixels.
        limits: Option<[f32; 2]>,
    },
    /// A point on each stays within a distance of the other.
    Rope {
        /// The points.
        ends: [Vec2; 2],
        /// The distance.
        length: f32,
    },
    /// A point on each is pulled towards a distance from the other.
    Spring {
        /// The points.
        ends: [Vec2; 2],
        /// The distance.
        length: f32,
        /// The ticks of one swing, whatever the masses.
        period: f32,
        /// 0 swings on and on, and 1 just does not overshoot.
        damping: f32,
    },
}

impl Joint {
    fn is_sound(&self) -> bool {
        let ordered = |limits: Option<[f32; 2]>| limits.is_none_or(|[least, most]| least <= most);
        match *self {
            Self::Weld => true,
            Self::Hinge { at, limits } => at.is_finite() && ordered(limits),
            Self::Slider { along, limits } => along.try_normalize().is_some() && ordered(limits),
            Self::Rope { ends: [a, b], length } => (a + b + length).is_finite() && length > 0.0,
            Self::Spring { ends: [a, b], length, period, damping } => {
                (a + b + length + period + damping).is_finite() && length >= 0.0 && period > 0.0 && damping >= 0.0
            }
        }
    }
}

impl Physics {
    /// Joins two bodies. Only those on a rope or a spring still collide with each other. There is no joint when they
    /// are one body, either is gone, or a number makes no sense.
    pub fn join(&mut self, a: BodyId, b: BodyId, joint: Joint) -> Option<JointId> {
        let [first, second] = [a, b].map(|id| self.world.bodies.get(id.0).map(|body| *body.position()));
        let (first, second) = first.zip(second).filter(|_| a != b && joint.is_sound())?;
        let rigid = |locked, frame: Pose, limits: Option<(JointAxis, [f32; 2])>| {
            let mut data = GenericJoint::new(locked);
            limits.into_iter().for_each(|(axis, limits)| _ = data.set_limits(axis, limits));
            (*data.set_contacts_enabled(false), [frame; 2])
        };
        let (mut data, frames) = match joint {
            Joint::Weld => rigid(JointAxesMask::LOCKED_FIXED_AXES, second, None),
            Joint::Hinge { at, limits } => {
                rigid(JointAxesMask::LOCKED_REVOLUTE_AXES, Pose::new(at, 0.0), limits.map(|it| (JointAxis::AngX, it)))
            }
            Joint::Slider { along, limits } => {
                let frame = Pose::new(second.translation, along.to_angle());
                rigid(JointAxesMask::LOCKED_PRISMATIC_AXES, frame, limits.map(|it| (JointAxis::LinX, it)))
            }
            Joint::Rope { ends, length } => (RopeJoint::new(length).into(), ends.map(|at| Pose::new(at, 0.0))),
            Joint::Spring { ends, length, period, damping } => {
                let rate = TAU * TICKS / period;
                let mut spring = SpringJoint::new(length, rate * rate, 2.0 * damping * rate);
                ((*spring.set_spring_model(MotorModel::AccelerationBased)).into(), ends.map(|at| Pose::new(at, 0.0)))
            }
        };
        data.set_local_frame1(first.inv_mul(&frames[0])).set_local_frame2(second.inv_mul(&frames[1]));
        Some(JointId(self.world.insert_impulse_joint(a.0, b.0, data)))
    }

    /// Drives a hinge at `speed` radians a tick, or a slider at that many pixels. `None` lets it run free. A load on an
    /// arm several times its own size slows it.
    pub fn set_motor(&mut self, id: JointId, speed: Option<f32>) {
        let Some(joint) = self.world.impulse_joints.get_mut(id.0, true) else { return };
        let axis = match joint.data.locked_axes {
            JointAxesMask::LOCKED_REVOLUTE_AXES => JointAxis::AngX,
            JointAxesMask::LOCKED_PRISMATIC_AXES => JointAxis::LinX,
            _ => return,
        };
        let speed = speed.filter(|speed| speed.is_finite());
        self.world.bodies[joint.body2()].set_additional_solver_iterations(speed.map_or(0, |_| MOTOR_PASSES));
        match speed {
            Some(speed) => _ = joint.data.set_motor_velocity(axis, speed * TICKS, MOTOR_GRIP),
            None => joint.data.motor_axes = JointAxesMask::empty(),
        }
    }

    /// Removes a joint.
    pub fn unjoin(&mut self, id: JointId) {
        self.world.remove_impulse_joint(id.0);
    }
}
