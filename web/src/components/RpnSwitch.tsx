import type { JSX } from "preact";
import { showsRpn } from "../state.ts";
import { Switch } from "./Controls.tsx";

/** Whether answers are typed and shown in reverse Polish notation. */
export function RpnSwitch(): JSX.Element {
  const change = (isOn: boolean): void => {
    showsRpn.value = isOn;
  };
  return <Switch label="RPN" value={showsRpn.value} onChange={change} />;
}
