import { useId } from "react";

interface Props<T extends string> {
  label: string;
  showLabel?: boolean;
  options: Record<T, string>;
  value: T;
  onChange(value: NoInfer<T>): void;
}

/** Native radio buttons, so that arrow keys and screen readers need no code. */
export function Segmented<T extends string>(props: Props<T>) {
  const name = useId();
  return (
    <fieldset className="segmented">
      <legend className={props.showLabel ? "label" : "visually-hidden"}>{props.label}</legend>
      <div>
        {(Object.keys(props.options) as T[]).map((option) => (
          <label key={option}>
            <input type="radio" name={name} checked={option === props.value} onChange={() => props.onChange(option)} />
            {props.options[option]}
          </label>
        ))}
      </div>
    </fieldset>
  );
}
