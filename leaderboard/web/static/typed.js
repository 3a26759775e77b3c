// What was typed into a form outlasts a session that has ended. It waits in this tab alone while the sign-in page
// shows, and comes back only for the same account. Passwords, files and hidden fields are never kept.
"use strict";

const storageKey = "typed";
const user = document.body.dataset.user;

const keptFields = (form) =>
  [...form.querySelectorAll("input, textarea, select")].filter(
    (field) => field.name && !["password", "file", "hidden"].includes(field.type),
  );
const isTick = (field) => ["checkbox", "radio"].includes(field.type);
const keyOf = (field) => (isTick(field) ? `${field.name}=${field.value}` : field.name);

// A field that was left alone is not kept, so that it cannot undo what someone else has changed meanwhile.
function isEdited(field) {
  if (isTick(field)) return field.checked !== field.defaultChecked;
  if (!field.options) return field.value !== field.defaultValue;
  return field.selectedIndex !== Math.max(0, [...field.options].findIndex((option) => option.defaultSelected));
}

function keep(form) {
  const edited = keptFields(form).filter(isEdited);
  const values = edited.map((field) => [keyOf(field), isTick(field) ? field.checked : field.value]);
  sessionStorage.setItem(storageKey, JSON.stringify({ user, action: form.getAttribute("action"), values }));
}

function restore(typed) {
  const form = [...document.forms].find((form) => form.getAttribute("action") === typed.action);
  const values = new Map(typed.values);
  const fields = form ? keptFields(form).filter((field) => values.has(keyOf(field))) : [];
  if (fields.length === 0) return;
  for (const field of fields) {
    field[isTick(field) ? "checked" : "value"] = values.get(keyOf(field));
    field.closest("details")?.toggleAttribute("open", true);
  }
  const note = document.createElement("p");
  note.className = "note caution";
  note.role = "status";
  note.textContent = "What you had typed is back in its form, and has not been sent yet.";
  if (form.querySelector("[type=file]")) note.append(" Choose the file again.");
  document.querySelector("main").prepend(note);
}

const typed = JSON.parse(sessionStorage.getItem(storageKey));
sessionStorage.removeItem(storageKey);
if (typed && !user && document.querySelector("form[action^='/signin?']")) {
  sessionStorage.setItem(storageKey, JSON.stringify({ ...typed, interrupted: true }));
} else if (typed?.interrupted && typed.user === user) {
  restore(typed);
}

document.addEventListener("submit", (event) => {
  if (user && !event.defaultPrevented && event.target.matches("[method=post]")) keep(event.target);
});
