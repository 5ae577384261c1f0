// The built-in games, and the card of the one that is being played.
import { type Game, gamePicture, type Picture } from "../core";
import { byId, element } from "../dom";
import { howToPlay } from "../stage/card";
import { toCanvas } from "../stage/screen";

/** Where the text starts in the picture, less a margin, and where the edit line does. */
const [LEFT, TOP, EDIT_LINE] = [22, 14, 200];
const MIN_WIDTH = 150;

/** A 1K game uses only the top left of the screen, so that part is magnified. */
function drawCloseUp(picture: Picture, canvas: HTMLCanvasElement): void {
  let width = MIN_WIDTH;
  for (let y = TOP; y < EDIT_LINE; y++) {
    for (let x = LEFT; x < picture.width; x++) {
      if (picture.rgba[4 * (y * picture.width + x)] === 0) width = Math.max(width, x + 11 - LEFT, ((y + 11 - TOP) * 4) / 3);
    }
  }
  const scale = width < 200 ? 2 : 1;
  Object.assign(canvas, { width: Math.round(width) * scale, height: Math.round((width * 3) / 4) * scale });
  const context = canvas.getContext("2d");
  if (!context) return;
  context.imageSmoothingEnabled = false;
  context.drawImage(toCanvas(picture), LEFT, TOP, width, (width * 3) / 4, 0, 0, canvas.width, canvas.height);
}

export function listGames(games: Game[], play: (name: string) => void): void {
  const items = games.map(({ name, title, about }, index) => {
    const canvas = element("canvas", { width: 320, height: 240 });
    // Each is really played for its picture, one at a time so that no frame is held up.
    setTimeout(() => drawCloseUp(gamePicture(name), canvas), 50 * index);
    const picture = element("span", { className: "picture" }, canvas);
    const link = element("a", { href: `#${name}` }, picture, element("strong", {}, title), element("span", {}, about));
    link.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      play(name);
    });
    return element("li", {}, link);
  });
  byId("games").replaceChildren(...items);
}

export function showCard(game: Game | undefined): void {
  // Help has it too, since on a phone the Play tab is out of sight below the keyboard.
  for (const card of [byId("card"), byId("help-card")]) {
    card.hidden = !game;
    if (game) card.replaceChildren(element("h2", {}, game.title), howToPlay(game));
  }
}
