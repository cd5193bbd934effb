import { type Art, INK, limb, line, oval, patch, solid } from "./art.ts";

const IVORY = "#fff3d6";

export const CRAB: Art = [
  limb("M-6-5L-11-4L-12 0M5-4L8-2L8 1", "#c23b2e", 1.6, "leg"),
  limb("M6-5L11-4L12 0M-5-4L-8-2L-8 1", "#c23b2e", 1.6, "otherLeg"),
  limb("M-7-8L-11-12M7-8L11-12", "#c23b2e", 1.8, "arm"),
  solid("M-11-11Q-18-14-13-21L-11.5-16L-8-20Q-5-13-11-11z", "#ff7a55", "arm"),
  solid("M11-11Q19-14 14-22L12-16.5L8-21Q4-13 11-11z", "#ff7a55", "arm"),
  limb("M-2-11V-14M3.5-11V-14", "#c23b2e", 1.2),
  solid("M-9-7Q-8-13 0-13T9-7Q7-2 0-2T-9-7z", "#f0523c"),
  patch(oval(-2, -10, 4.5, 1.5), "#ff9670"),
  solid(oval(-2, -15, 1.8) + oval(3.5, -15, 1.8), IVORY),
  patch(oval(-1.4, -14.8, 1) + oval(4.1, -14.8, 1), INK),
  line("M-1-5.5Q1.5-7.5 4-5.5", INK, 1),
];

export const OCTOPUS: Art = [
  limb("M-4-6Q-7 1-11-2M2-6Q2 1 6 0", "#8346c4", 2.6, "leg"),
  limb("M4-6Q8 0 12-3M-2-6Q-2 1-5 0", "#8346c4", 2.6, "otherLeg"),
  limb("M5-8Q14-9 12-17", "#8346c4", 2.4, "arm"),
  solid(oval(12, -19, 3), "#3c4668", "arm"),
  solid("M-6-6Q-12-25-1-26Q10-25 6-6Q0-3-6-6z", "#a468e6"),
  patch(oval(-3.5, -21, 2, 1.6) + oval(1.5, -23, 1.2) + oval(-5.5, -16.5, 1), "#d3aefc"),
  solid(oval(1.5, -12.5, 3.4, 3), "#ffe66b"),
  line("M1-12.5H3.5", INK, 1.6),
];

export const GOLEM: Art = [
  limb("M-4-4V-1", "#555f78", 4, "leg"),
  limb("M4-4V-1", "#555f78", 4, "otherLeg"),
  solid("M-6-3L-10-14L-7-21L0-23L7-21L10-14L6-3z", "#7987a3"),
  patch("M-10-14L-7-21L0-23L7-21L10-14L4-17H-4z", "#a3b1c9"),
  patch("M-7-21L0-23L3-22Q1-19-2-20Q-4-17-8-18z", "#62c29a"),
  patch("M-3.5-15.5H6.5L5.5-11.5H-2.5z", INK),
  line("M-1.5-13.8L0.5-13.2M3-13.2L5-13.8", "#ffb347", 1.3),
  line("M-3-9L0-7L-1-4.5M0-7L3-8", "#555f78", 0.8),
  solid("M-14-12L-9-13L-7-7L-9-3L-14-4L-15-8z", "#8f9db8", "arm"),
  solid("M14-12L9-13L7-7L9-3L14-4L15-8z", "#8f9db8", "arm"),
];

export const BOAR: Art = [
  limb("M-7-5V-1M4-5V-1", "#3f2a26", 2.4, "leg"),
  limb("M-4-5V-1M7-5V-1", "#54362d", 2.4, "otherLeg"),
  limb("M-11-10Q-14-11-13-14", "#54362d", 0.8),
  solid("M-9-14L-8-19L-5-16L-3-22L0-18L3-23L5-18L8-20L8-13z", "#ff8a3d"),
  solid("M-11-9Q-11-16-2-17Q8-19 11-12L15-9V-5Q4-2-6-4Q-11-5-11-9z", "#8a5239"),
  patch("M-10-7Q0-5 6-8L9-4Q0-2.5-6-4z", "#6b3f30"),
  solid(oval(14.5, -7, 1.8, 2.6), "#f0a08a"),
  solid("M9-5Q16-3 18-13Q14-8 10-8z", IVORY),
  solid("M4-14L3-19L7.5-15.5z", "#6b3f30"),
  line("M8-12.5L10-11.3", "#ffe66b", 1.5),
];

export const SPIDER: Art = [
  limb("M-2-8L-11-16L-16-2M3-7L8-9L10 1", "#3a3050", 1.1, "leg"),
  limb("M3-8L12-16L17-2M-2-7L-8-8L-10 1", "#3a3050", 1.1, "otherLeg"),
  solid(oval(-3, -13, 7, 6.5), "#f5c531"),
  line("M-8-16L-5-13L-8-10M-4-18.5L-0.5-13.5L-4-8", "#3a3050", 1.7),
  solid("M3-5L4-1L5.5-5M6.5-5L8-1L9-6z", IVORY, "arm"),
  solid(oval(5, -8, 4.6, 4), "#4b3d69"),
  patch(oval(4.5, -8.5, 1.2) + oval(7.6, -8.5, 1.2) + oval(6, -10.6, 0.7), "#ff5d5d"),
];

export const RAT: Art = [
  limb("M-7-4Q-14-3-13-10", "#e8a2a2", 1),
  limb("M-4-3V0", "#e8a2a2", 1.4, "leg"),
  limb("M3-3V0", "#e8a2a2", 1.4, "otherLeg"),
  solid("M-8-4Q-8-12 0-11Q5-11 11-5Q2 0-8-4z", "#a79c96"),
  solid(oval(2, -12, 3), "#e8a2a2"),
  patch(oval(6, -7, 1) + oval(11, -5, 1.1), INK),
];

export const WOLF: Art = [
  limb("M-7-6L-8-1M4-6L4-1", "#3d4460", 2.2, "leg"),
  limb("M-4-6L-4-1M7-6L8-1", "#4d5678", 2.2, "otherLeg"),
  solid("M-9-11Q-17-11-17-19Q-11-17-7-13z", "#4d5678"),
  solid("M-10-9Q-10-14-4-14L-2-18L0-15L2-20L5-17L6-23L10-18L18-14L16-11H11L15-8L8-7Q0-3-8-5z", "#667299"),
  patch("M11-11.5L12.5-9.5L13.5-11.5L15-9.8L16-11.5z", IVORY),
  line("M9-16L11.5-14.8", "#ff4d4d", 1.5),
];

export const WARDEN: Art = [
  solid("M-6-16L-10-1L-5-2.5L0-1L5-2.5L9-1L6-16z", "#8f2438"),
  limb("M-2.8-5V-1", "#3a4058", 2.8, "leg"),
  limb("M2.8-5V-1", "#3a4058", 2.8, "otherLeg"),
  solid("M-6-15H6L4.5-4.5H-4.5z", "#5b6482"),
  line("M-4.5-6.5H4.5M0-13V-9", "#ffd166", 1),
  solid(oval(-6.5, -14, 3, 2.2) + oval(6.5, -14, 3, 2.2), "#8f9db8"),
  solid("M-4-20L-5-25.5L-2-23L0.5-26.5L3-23L6-25.5L5-20z", "#ffd166"),
  solid("M-4-20.5H5V-15L0.5-12.5L-4-15z", "#7987a3"),
  patch("M-2.5-19H4V-17H1.5V-14.5H0V-17H-2.5z", INK),
  line("M-1.5-18H-0.5M2-18H3", "#ff5d5d", 0.9),
  limb("M10-2V-21", "#54362d", 0.9, "arm"),
  solid("M10-19L15-22Q17.5-17 15-12L10-15z", "#dfe7f2", "arm"),
];

/** For a large type that has no drawing: all shoulders and fists, where the small one is round. */
export function plainHulk(colour: string): Art {
  return [
    limb("M-4-5V-1.5", colour, 4, "leg"),
    limb("M4-5V-1.5", colour, 4, "otherLeg"),
    solid("M-11-19L-13-26L-6-21.5M11-19L13-26L6-21.5z", IVORY),
    solid("M-6-4L-12-17Q-11-23 0-23T12-17L6-4z", colour),
    patch("M-3-17L1-15Q-2-12-3-17M7-17L3-15Q6-12 7-17z", IVORY),
    limb("M-11-15L-12.5-7M11-15L12.5-7", colour, 4.5, "arm"),
  ];
}

/** For a small type that has no drawing. */
export function plainBeast(colour: string): Art {
  return [
    limb("M-4-3V-1", colour, 3, "leg"),
    limb("M4-3V-1", colour, 3, "otherLeg"),
    solid("M-7-14L-8-22L-2-17M7-14L8-22L2-17z", IVORY),
    solid("M-9-5Q-10-18 0-18T9-5Q0 0-9-5z", colour),
    patch("M-3-12L1-10Q-2-7-3-12M7-12L3-10Q6-7 7-12z", IVORY),
  ];
}
