// An overlay covers the game for a while. It has a position of its own, and never
// writes the game. The page shows what it offers, and does not know its class.

/** @import {Game} from "../game/game.js" */
/** @import {Job} from "../knowledge/queue.js" */
/** @import {Cell, Draft, Player} from "../moves/cells.js" */
/** @import {Cursor, Steps} from "../moves/cursor.js" */
/** @import {Reading} from "../moves/formats.js" */
/** @import {OverlayMemo} from "../storage/session.js" */
/** @import {Command, Controls} from "../view/commands.js" */
/** @import {View} from "../view/view.js" */

/**
 * @typedef {object} Overlay
 * @property {(cell: Cell) => unknown} choose
 * @property {(host: Host) => Controls} controls
 * @property {Aids} aids
 * @property {OverlayMemo} [memo] What a reload brings back.
 * @property {Overlay} [origin] What has taken the game's place: itself, or the
 *     one that it was opened from. None if it is about the game.
 * @property {Overlay} [under] It returns when this one is closed.
 * @property {string} [mode] The header's button that leads to it, if not Game.
 * @property {Cursor} [board] The line on the board.
 * @property {boolean} [studied] Whether that is analysed.
 * @property {{title: string, text: string}} [caption] It replaces the reasons.
 * @property {Draft} [draft] Marks that are shown, and saved, in place of a line.
 * @property {(draft: Draft) => void} [open] Takes other marks for those.
 * @property {Picker[]} [pickers]
 * @property {(host: Host) => Task} [task]
 * @property {Catalogue} [catalogue]
 * @property {() => void} [load] Fetches the board, if it has none yet.
 * @property {() => Job | undefined} [job] The search that it waits for.
 */

/**
 * @typedef {object} Host What an overlay's commands may ask of the page.
 * @property {Game} game
 * @property {View} view
 * @property {(overlay: Overlay | undefined) => void} cover
 * @property {(change: string, load: () => Promise<Reading>) => Promise<unknown>} replaceGame
 * @property {() => unknown} newGame
 * @property {{levels: boolean}} setup Whether the engine has levels.
 */

/**
 * @typedef {object} Aids What the board shows beside the marks.
 * @property {Player} [placing] The mark that a click would place.
 * @property {Cell} [hint]
 * @property {Steps} [steps]
 * @property {boolean} [markers] Whether wins, blocks and forks are marked.
 */

/**
 * @typedef {object} Picker A choice of one mark.
 * @property {string} id
 * @property {string} legend
 * @property {(Player | undefined)[]} marks Undefined for the eraser.
 * @property {Player | undefined} chosen
 * @property {(mark: Player | undefined) => void} choose
 */

/** @typedef {{about: string, text: string, offers?: Command[]}} Task */

/**
 * @typedef {object} Catalogue The exercises to choose from.
 * @property {string} name
 * @property {string} title
 * @property {(Command & {status: string, done?: boolean})[]} entries
 * @property {string[]} notes
 * @property {{value: number, choose: (level: number) => unknown}} [level]
 */

export {};
