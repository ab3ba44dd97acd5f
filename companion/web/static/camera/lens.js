// This phone's camera, and JPEGs of what it sees.

const WANTED = {
  facingMode: { ideal: "environment" },
  width: { ideal: 1920 },
  height: { ideal: 1080 },
};
const CAUSES = {
  NotAllowedError:
    "The camera was not allowed. Allow it in this browser's settings for the page, or take a photo.",
  NotFoundError: "This device has no camera.",
  NotReadableError: "Another app is using the camera. Close that app.",
};

let filming;

/** The stream with which this page is filming as the table's camera, if it is. */
export const filmingStream = () => (filming?.active ? filming : undefined);

export class Lens {
  /** One that `films` is the table's camera, and lends its stream to any other. */
  constructor(video, { longestSide, quality, films = false }) {
    Object.assign(this, { video, longestSide, quality, films });
    this.canvas = document.createElement("canvas");
  }

  /** Asking for a second stream would stop the first on iOS, so one that is filming is shared. */
  async open() {
    this.release();
    try {
      const shared = filmingStream();
      if (!shared) this.own = await navigator.mediaDevices.getUserMedia({ video: WANTED });
      if (this.closed) return this.release();
      if (this.films) filming = this.own;
      this.video.srcObject = shared ?? this.own;
      await this.video.play();
    } catch (error) {
      throw Object.assign(new Error(CAUSES[error.name] ?? error.message), { name: error.name });
    }
  }

  get track() {
    return this.video.srcObject?.getVideoTracks()[0];
  }

  get isOpen() {
    return this.track?.readyState === "live";
  }

  get isShared() {
    return this.isOpen && this.video.srcObject !== this.own;
  }

  /** The picture now, as a JPEG. Null while the camera is paused and only repeats its last frame. */
  async grab() {
    const { video, canvas } = this;
    if (document.hidden || !this.isOpen || this.track.muted || !video.videoWidth) return null;
    if (video.paused) return video.play().then(() => null);
    const scale = Math.min(1, this.longestSide / Math.max(video.videoWidth, video.videoHeight));
    const [width, height] = [video.videoWidth, video.videoHeight].map((n) => Math.round(n * scale));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    canvas.getContext("2d", { alpha: false }).drawImage(video, 0, 0, width, height);
    return new Promise((done) => canvas.toBlob(done, "image/jpeg", this.quality));
  }

  /** Give the camera back, until the next `open`. */
  release() {
    for (const track of this.own?.getTracks() ?? []) track.stop();
    this.own = undefined;
  }

  close() {
    this.closed = true;
    this.release();
    this.video.srcObject = null;
  }
}
