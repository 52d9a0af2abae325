import { signal } from "@preact/signals";
import { Volume2 } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { Message } from "../../generated/calls.ts";
import { bracket } from "../region.ts";
import { plain } from "./Text.tsx";

const speech: SpeechSynthesis | undefined = globalThis.speechSynthesis;

/** A voice that is not on the device would send the question to someone's server. */
function voiceOnDevice(): SpeechSynthesisVoice | undefined {
  const english = speech?.getVoices().filter((it) => it.localService && it.lang.startsWith("en"));
  return english?.find(({ lang }) => lang === navigator.language) ?? english?.[0];
}

const voice = signal(voiceOnDevice());
speech?.addEventListener?.("voiceschanged", () => {
  voice.value = voiceOnDevice();
});

const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/** Voices pass over most signs, and the brackets are often the point of the question. */
function spoken(message: Message): string {
  const words: [RegExp, string][] = [
    [/[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+/g, " to the power $& "],
    [/\^/g, " to the power "],
    [/\(/g, `, open ${bracket.value}, `],
    [/\)/g, `, close ${bracket.value}, `],
    [/[−⁻]/g, " minus "],
    [/\+/g, " plus "],
    [/[×·]/g, " times "],
    [/[÷/]| : /g, " divided by "],
    [/√/g, " the square root of "],
    [/(?<=[\d)])!/g, " factorial "],
    [/=/g, " equals "],
    [/□/g, " blank "],
    [/[.,](?=\d)/g, " point "],
    [/[\u0305\u0307]/g, " recurring "],
  ];
  return words
    .reduce((text, [sign, word]) => text.replace(sign, word), plain(message))
    .replace(/./gu, (c) => (SUPERSCRIPTS.includes(c) ? String(SUPERSCRIPTS.indexOf(c)) : c));
}

/** Nothing, where the device has no voice of its own. */
export function ReadAloud({ words }: { words: Message[] }): JSX.Element | null {
  const [text, chosen] = [words.map(spoken).join(" "), voice.value];
  useEffect(() => () => speech?.cancel(), [text]);
  if (!chosen) return null;
  const speak = (): void => {
    const wasSpeaking = speech?.speaking;
    speech?.cancel();
    if (wasSpeaking) return;
    const settings = { voice: chosen, lang: chosen.lang, rate: 0.9 };
    speech?.speak(Object.assign(new SpeechSynthesisUtterance(text), settings));
  };
  return (
    <button type="button" class="button quiet icon" aria-label="Read aloud" onClick={speak}>
      <Volume2 aria-hidden="true" />
    </button>
  );
}
