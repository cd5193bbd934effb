// Rules that let a test change any player's class, and grant them abilities, in the middle of a game.

import { defineGame, z } from "tidehost/game";

const game = defineGame({
  commands: {
    "trainer.teach": z.object({
      pupil: z.string(),
      class: z.string().nullish(),
      grants: z.array(z.string()).default([]),
    }),
  },
});

game.command("trainer.teach", (world, _sender, lesson) => {
  const pupil = world.player(lesson.pupil);
  if (lesson.class !== undefined) pupil?.setClass(lesson.class);
  for (const ability of lesson.grants) pupil?.grant(ability);
});

export default game;
