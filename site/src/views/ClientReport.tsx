/** The client's report as it will be sent, beside the analyst's choices. */
import type { RefObject } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { Actions } from "../components/Actions";
import { IssueList } from "../components/Issues";
import { ReportChoices } from "../components/ReportChoices";
import { Unanswered } from "../components/ResultView";
import { StudyView, Toolbar } from "../components/StudyView";
import { PeriodField } from "../components/scope";
import { exportStudy } from "../state/files";
import { useRemote } from "../state/remote";
import { fileName, shownFocus } from "../state/shown";
import { studySource } from "../state/study";

type Frame = RefObject<HTMLIFrameElement | null>;

/** The file brings its own policy, which allows it no script and no request. */
function Preview({ file, frame }: { file: Uint8Array; frame: Frame }) {
  const scrolled = useRef(0);
  const text = useMemo(() => {
    scrolled.current = frame.current?.contentWindow?.scrollY ?? 0;
    return new TextDecoder().decode(file);
  }, [file]);
  // A new frame for each text, since reloading one would add a step to the browser's history.
  return (
    <iframe
      key={text}
      ref={frame}
      title="Preview of the client report"
      srcdoc={text}
      onLoad={(event) => event.currentTarget.contentWindow?.scrollTo(0, scrolled.current)}
    />
  );
}

function Workbench({ frame }: { frame: Frame }) {
  const remote = useRemote("report", { source: studySource, focus: shownFocus.value });
  const { value: form, bytes } = remote;
  if (!form || !bytes) return <Unanswered remote={remote} />;
  return (
    <div aria-busy={remote.busy}>
      {form.doubts.length > 0 && (
        <div class="notice warning">
          <IssueList issues={form.doubts} />
        </div>
      )}
      {form.notices.map(({ text, tone, actions }) => (
        <p key={text} class={`notice remark ${tone}`}>
          {text}
          <Actions actions={actions} />
        </p>
      ))}
      <div class="client-report">
        <ReportChoices form={form} />
        <Preview file={bytes} frame={frame} />
      </div>
    </div>
  );
}

export function ClientReport() {
  const frame = useRef<HTMLIFrameElement>(null);
  const actions = (
    <>
      <button type="button" onClick={() => frame.current?.contentWindow?.print()}>
        Print or save as PDF
      </button>
      <button
        type="button"
        class="primary"
        onClick={() => exportStudy("report", fileName("report", "html"), shownFocus.value)}
      >
        Export report
      </button>
    </>
  );
  return (
    <StudyView
      title="What will the client read?"
      needs="Here you will preview the client's report, and add your name and comment."
      actions={actions}
    >
      <Toolbar>
        <PeriodField />
      </Toolbar>
      <Workbench frame={frame} />
    </StudyView>
  );
}
