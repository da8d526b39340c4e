// Starts all that the served page and an exported one have in common.
/** @import { Style } from "#wire" */
/** @import { Supply } from "#show/viewer.js" */
import { commands, startCommands } from "#show/commands.js";
import { byId } from "#show/dom.js";
import { on } from "#show/events.js";
import { startLegend } from "#show/legend.js";
import { look, startLook } from "#show/look.js";
import { player, startPlayer } from "#show/player.js";
import { shown } from "#show/points.js";
import { startRowCard } from "#show/rows.js";
import { viewer, startViewer } from "#show/viewer.js";
import { startWords } from "#show/words.js";

/** What `window.LD` offers on both pages. */
export const bridge = { byId, commands, look, on, player, points: { shown }, viewer };

/** @param {{ style: Style, theme: string | null, supply: Supply }} setting */
export function startShowing({ style, theme, supply }) {
  startCommands();
  startLook(style, theme);
  startWords();
  startViewer(supply);
  startLegend();
  startRowCard();
  startPlayer();
}
