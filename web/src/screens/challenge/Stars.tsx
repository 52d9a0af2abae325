import { Star } from "lucide-preact";
import type { JSX } from "preact";

export function Stars({ stars, of }: { stars: number; of: number }): JSX.Element {
  return (
    <span class="stars" role="img" aria-label={`${stars} of ${of} stars`}>
      {Array.from({ length: of }, (_, at) => (
        <Star key={at} class={at < stars ? "earned" : ""} aria-hidden="true" />
      ))}
    </span>
  );
}
