// Comforts for the reply box. The page works without them.
"use strict";

function comfort(form) {
  const { typed, send, token } = form.elements;
  const frame = document.querySelector("iframe");
  const draft = `draft-${token.value}`;

  function write(order) {
    typed.value = `${typed.value.trimEnd()}\n${order}\n`.trimStart();
    typed.dispatchEvent(new Event("input"));
    typed.focus({ preventScroll: true });
  }

  // The mail's own examples and suggestions, which are legal right now, each a click away.
  function offerExamples() {
    const orders = [...frame.contentDocument.querySelectorAll("div.order")];
    const buttons = orders.map((order) => {
      const button = document.createElement("button");
      button.type = "button";
      button.textContent = order.textContent;
      button.title = order.nextElementSibling?.textContent ?? "";
      order.style.cursor = "pointer";
      order.onclick = button.onclick = () => write(order.textContent);
      return button;
    });
    const hasOwnButton = (button) => ["ready", "preview"].includes(button.textContent);
    const offered = buttons.filter((button) => !hasOwnButton(button)).slice(0, 8);
    if (offered.length) form.querySelector(".examples").replaceChildren(...offered);
  }

  // A half-written reply outlives a look at another mail.
  typed.value = sessionStorage.getItem(draft) ?? "";
  typed.addEventListener("input", () => sessionStorage.setItem(draft, typed.value));
  typed.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit(send);
  });
  form.addEventListener("submit", (event) => {
    if (form.classList.contains("sending")) event.preventDefault();
    form.classList.add("sending");
    sessionStorage.removeItem(draft);
  });
  addEventListener("pageshow", () => form.classList.remove("sending"));
  frame.addEventListener("load", offerExamples);
  offerExamples();
}

document.querySelectorAll("#reply").forEach(comfort);
