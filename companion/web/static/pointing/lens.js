// This phone's camera, for as long as it is pointed.

const LONGEST_SIDE = 1600;
const WANTED = {
  facingMode: { ideal: "environment" },
  width: { ideal: 1920 },
  height: { ideal: 1080 },
};
const CAUSES = {
  NotAllowedError:
    "The camera was not allowed. Allow it in this browser's settings for the page, or take a photo.",
  NotFoundError: "This device has no camera.",
  NotReadableError: "Another app is using the camera. Close it, and try again.",
};

/** The stream with which this page is filming as the table's camera, if it is. */
export const filmingStream = () =>
  [...document.querySelectorAll("video:not(.viewfinder video)")]
    .map((video) => video.srcObject)
    .find((stream) => stream?.active);

export class Lens {
  constructor(video) {
    this.video = video;
    this.canvas = document.createElement("canvas");
  }

  /** Asking for a second stream would stop the first on iOS, so one that is filming is shared. */
  async open() {
    try {
      const shared = filmingStream();
      if (!shared) this.own = await navigator.mediaDevices.getUserMedia({ video: WANTED });
      if (this.closed) return this.close();
      this.video.srcObject = shared ?? this.own;
      await this.video.play();
    } catch (error) {
      throw new Error(CAUSES[error.name] ?? error.message);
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
    const scale = Math.min(1, LONGEST_SIDE / Math.max(video.videoWidth, video.videoHeight));
    canvas.width = Math.round(video.videoWidth * scale);
    canvas.height = Math.round(video.videoHeight * scale);
    canvas.getContext("2d").drawImage(video, 0, 0, canvas.width, canvas.height);
    return new Promise((done) => canvas.toBlob(done, "image/jpeg", 0.8));
  }

  close() {
    this.closed = true;
    for (const track of this.own?.getTracks() ?? []) track.stop();
    this.video.srcObject = null;
  }
}
