import type { WidgetHost } from "./WidgetHost";

/** Send a picture as a portrait or for the players. It is shrunk here, since a photo may be very large. */
export async function sendPicture(host: WidgetHost, file: Blob, portraitOf?: string): Promise<void> {
  const picture = await createImageBitmap(file).catch(() => undefined);
  if (!picture) return host.shared.queue.showError("That file is not a picture.");
  const scale = Math.min(1, (portraitOf ? 512 : 1920) / Math.max(picture.width, picture.height));
  const [width, height] = [Math.ceil(picture.width * scale), Math.ceil(picture.height * scale)];
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d")?.drawImage(picture, 0, 0, width, height);
  const data = canvas.toDataURL("image/webp", 0.92).split(",")[1];
  await host.send(portraitOf ? "portrait" : "show_picture", { name: portraitOf, data });
}

export function choosePicture(host: WidgetHost, portraitOf?: string): void {
  const chooser = Object.assign(document.createElement("input"), { type: "file", accept: "image/*" });
  chooser.onchange = () => chooser.files?.[0] && sendPicture(host, chooser.files[0], portraitOf);
  chooser.click();
}
