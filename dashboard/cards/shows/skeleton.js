// The skeleton of the mime and the puppet: from key poses to joints. Here y runs upwards.
import {clamp, mix} from "cranium/cards/shows/scenery"

const SPINE = 25, NECK = 12, ARM = 16, LEG = 18.6 // an arm and a leg have two bones each

const plus = ([x, y], [dx, dy]) => [x + dx, y + dy]

function turned([x, y], degrees) {
  const cos = Math.cos(degrees * Math.PI / 180), sin = Math.sin(degrees * Math.PI / 180)
  return [x * cos + y * sin, y * cos - x * sin]
}

/** The pose at a time. The act loops, so the first pose is reached from the last. */
export function poseAt(poses, time, easing) {
  const length = poses.reduce((sum, {t}) => sum + t[0], 0)
  let left = (time + poses[0].t[0] + length) % length, index = 0
  while (index < poses.length - 1 && left >= poses[index].t[0]) left -= poses[index++].t[0]
  const from = poses.at(index - 1), to = poses[index], share = easing(left / to.t[0])
  return Object.fromEntries(Object.entries(to).map(([key, values]) => {
    // The figure rolls the short way round, so a cartwheel is not unwound.
    const start = key === "roll" ? [from.roll[0] + 360 * Math.round((values[0] - from.roll[0]) / 360)] : from[key]
    const mixed = values.map((value, i) => mix(start[i], value, share))
    return [key, mixed.length > 1 ? mixed : mixed[0]]
  }))
}

/** Two bones from `root` towards `target`. `bend` says to which side, from -1 to 1, the joint goes. */
function reach(root, target, bone, bend) {
  const dx = target[0] - root[0], dy = target[1] - root[1], distance = Math.hypot(dx, dy) || 1
  const [x, y] = [dx / distance, dy / distance], half = Math.min(distance / 2, bone)
  const out = Math.sqrt(bone ** 2 - half ** 2) * bend(x, y)
  return [root, plus(root, [x * half - y * out, y * half + x * out]), plus(root, [2 * x * half, 2 * y * half])]
}

/** Each limb as three points, and each anchor as a point and a clockwise angle. */
export function joints(pose) {
  const {hip, lean, nod, turn, roll, at, spin} = pose
  const profile = Math.abs(turn), facing = Math.sign(turn)
  const onStage = ([x, y]) => plus(plus(turned([x - hip[0], y - hip[1]], roll), hip), at)
  const onSpine = (x, y) => plus(hip, turned([x, y], lean))
  // From the front, elbows go out and down, and knees go out. From the side, knees go forward and
  // elbows back, unless the hand is drawn back to throw, when the arm would cover the face.
  const fromFront = (side, x, y) => clamp(-2 * (side * y + x), -0.75, 0.75)
  const fromSide = (x, y) => facing * clamp(6 * Math.min(-x * facing, y + 0.3) - 1, -1, 1)
  const arm = (side, hand) => reach(onSpine(6.5 * side * (1 - profile), SPINE - 3), hand, ARM,
    (x, y) => mix(fromFront(side, x, y), fromSide(x, y), profile)).map(onStage)
  const leg = (side, foot) => reach(onSpine(3.5 * side * (1 - profile), 0), foot, LEG,
    () => mix(side, facing, profile)).map(onStage)
  const limbs = {L: arm(-1, pose.L), R: arm(1, pose.R), l: leg(-1, pose.l), r: leg(1, pose.r)}
  const head = plus(onSpine(0, SPINE), turned([0, NECK - 2], lean + nod))
  const anchors = {
    stage: [[0, 0], 0], P: [pose.P, spin], Q: [pose.Q, 0],
    L: [limbs.L[2], spin], R: [limbs.R[2], spin], l: [limbs.l[2], roll], r: [limbs.r[2], roll],
    hip: [onStage(hip), roll], chest: [onStage(onSpine(0, SPINE - 8)), lean + roll],
    head: [onStage(head), lean + nod + roll],
  }
  return {limbs, anchors}
}

/** A prop's lines, where they lie on the stage in this pose. */
export function propLines({anchors: [holder, other], taut, lines}, {size, tall}, anchors) {
  const [from, angle] = anchors[holder], [to] = anchors[other] ?? []
  if (taut) return [[from, to]]
  const aim = to ? Math.atan2(from[1] - to[1], to[0] - from[0]) * 180 / Math.PI : angle
  const [across, up] = holder === "P" ? [size, size * tall] : [1, 1]
  return across < 0.05 ? [] : lines.map(line => line.map(([x, y]) => plus(from, turned([x * across, y * up], aim))))
}
