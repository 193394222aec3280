interface Props {
  offset: number;
  size: number;
  total: number;
  onMove(offset: number): void;
}

export function Pager({ offset, size, total, onMove }: Props) {
  if (total <= size) return null;
  const [first, last, all] = [offset + 1, Math.min(offset + size, total), total].map((count) =>
    count.toLocaleString("en"),
  );
  // aria-disabled keeps the keyboard's place on the last page, which disabled would not.
  const step = (label: string, to: number) => {
    const isPast = to < 0 || to >= total;
    return (
      <button
        type="button"
        class="small"
        aria-disabled={isPast}
        onClick={() => isPast || onMove(to)}
      >
        {label}
      </button>
    );
  };
  return (
    <div class="pager">
      <span aria-live="polite">
        {size === 1 ? `Pairing ${first}` : `${first}–${last}`} of {all}
      </span>
      {step("Previous", offset - size)}
      {step("Next", offset + size)}
    </div>
  );
}
