/** Collecting answers by hand: ask, paste, Enter. */
import { signal } from "@preact/signals";
import { Loop } from "../components/collect/Loop";
import { StartForm } from "../components/collect/Outline";
import { SavedRuns } from "../components/collect/SavedRuns";
import { chosen, correct, correcting, news, runOf } from "../components/collect/turns";
import { Unanswered } from "../components/results/ResultView";
import { Heading } from "../components/study/StudyView";
import { KeepWorkOffer } from "../keeping/KeepWork";
import { closeStudy } from "../state/files";
import { useRemote } from "../state/remote";
import { accepted, hasRuns, openings, study, studySource } from "../state/study";
import { COLLECTED_FILE, type Turn } from "../types.generated";

/** The opening of the study for which the offer was turned down. */
const declinedIn = signal(-1);

export function Collect() {
  const isSynthetic = study.value.synthetic;
  const remote = useRemote("turn", isSynthetic ? null : { source: studySource, ...chosen.value });
  if (isSynthetic) return <NotIntoTheExample />;
  const turn = remote.value;
  const run = turn && runOf(turn);
  const hasCollected = accepted.value.files.some(({ name }) => name === COLLECTED_FILE);
  const decline = () => {
    declinedIn.value = openings.value;
  };
  return (
    <>
      <Heading title={run ? "What did the engine answer?" : "What will you ask, and where?"}>
        {run && hasRuns.value && (
          <a class="button" href="#overview">
            See the Overview
          </a>
        )}
      </Heading>
      {(!turn || remote.refusal) && <Unanswered remote={remote} />}
      {turn && !run && (
        <>
          <p class="intro">
            No tracker is needed. You ask the engines yourself and paste their answers here, where
            they stay. All of this can be changed later, under Brands and set-up.
          </p>
          <StartForm lacks={{ prompts: !turn.prompts.length, engines: !turn.engines.length }} />
        </>
      )}
      {turn && run && (
        <>
          <Today turn={turn} />
          <Loop turn={turn} run={run} isStale={remote.busy} />
          {hasCollected && declinedIn.value !== openings.value && (
            <KeepWorkOffer onDecline={decline} />
          )}
          <Rules />
          {hasCollected && (
            <SavedRuns
              isLocked={correcting.value !== null}
              onCorrect={correct}
              onRemoved={({ about }) => {
                news.value = `Removed ${about}. Undo brings it back.`;
              }}
            />
          )}
        </>
      )}
    </>
  );
}

function Today({ turn: { owed, made_today: made } }: { turn: Turn }) {
  const [left, done] = [owed, made].map((count) => count.toLocaleString("en"));
  return (
    <p class="today">
      <progress value={made} max={made + owed || 1} aria-label="Today's progress" />
      <span data-today>
        {done} made today,{" "}
        {owed ? `${left} still owed.` : "and nothing is owed. More will count too."}
      </span>
    </p>
  );
}

function Rules() {
  const { eligibility_rule, recommendation_rule } = study.value;
  const rules = Object.entries({
    Eligibility: eligibility_rule,
    Recommendation: recommendation_rule,
  });
  return (
    <>
      {rules.map(
        ([name, words]) =>
          words && (
            <p key={name} class="help">
              <strong>{name} rule:</strong> {words}
            </p>
          ),
      )}
    </>
  );
}

function NotIntoTheExample() {
  return (
    <>
      <Heading title="What did the engine answer?" />
      <div class="empty">
        <p class="lead">Real answers do not belong in the synthetic study.</p>
        <p>Here you paste the answers that you get from the engines, one owed prompt at a time.</p>
        <div class="actions">
          <button type="button" class="primary" onClick={closeStudy}>
            Close it and start my own
          </button>
        </div>
      </div>
    </>
  );
}
