// A shadow root keeps the styles of JupyterLab, the book and the slides away from the controls.
customElements.get("pr-player") || customElements.define("pr-player", class extends HTMLElement {
  connectedCallback() {
    if (this.querySelector("img")) this.build();
    else document.addEventListener("DOMContentLoaded", () => this.build());
  }

  build() {
    if (this.shadowRoot) return;
    const first = this.querySelector("img");
    const { rest, words } = JSON.parse(this.dataset.player);
    const frames = [[first.src, first.alt], ...rest];
    const root = this.attachShadow({ mode: "open" });
    root.innerHTML = `<style>
      :host { display: block; width: ${Math.max(first.getAttribute("width"), 760)}px; max-width: 100%; }
      img { display: block; width: ${first.getAttribute("width")}px; max-width: 100%; }
      .caption { font-size: max(15px, .8em); line-height: 1.35; min-height: 2.7em; margin: 6px 0; }
      nav { display: flex; gap: 8px; align-items: center; font-size: 15px; }
      button { font: inherit; color: inherit; background: none; min-width: 4.5em; padding: 4px 8px;
               border: 1px solid #888; border-radius: 5px; cursor: pointer; }
      button:hover { background: #8883; }
      input { flex: 1; min-width: 0; accent-color: #0072b2; }
      </style><img><p class="caption" aria-live="polite"></p><nav>
      <button data-action="back">${words.back}</button><button data-action="next">${words.next}</button>
      <button data-action="play">${words.play}</button>
      <input type="range" min="0" max="${frames.length - 1}" aria-label="${words.step}"><output></output></nav>`;
    const [image, caption, back, next, play, slider, count] =
      root.querySelectorAll("img, .caption, button, input, output");
    let at = 0, timer = null;

    const go = (step) => {
      at = slider.value = Math.max(0, Math.min(frames.length - 1, step));
      image.src = frames[at][0];
      image.alt = caption.textContent = frames[at][1];
      count.textContent = `${at + 1} / ${frames.length}`;
    };
    const pause = () => { clearInterval(timer); timer = null; play.textContent = words.play; };
    const jump = (step) => { pause(); go(step); };

    back.onclick = () => jump(at - 1);
    next.onclick = () => jump(at + 1);
    slider.oninput = () => jump(Number(slider.value));
    play.onclick = () => {
      if (timer) return pause();
      go(at === frames.length - 1 ? 0 : at + 1);
      play.textContent = words.pause;
      timer = setInterval(() => { go(at + 1); if (at === frames.length - 1) pause(); }, 1800);
    };
    this.tabIndex = 0;
    // While the player has the focus, the arrow keys are its own and do not turn the slide.
    this.addEventListener("keydown", (event) => {
      const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!move) return;
      event.preventDefault();
      event.stopPropagation();
      jump(at + move);
    });
    go(0);
  }
});
