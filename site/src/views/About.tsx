import { Heading } from "../components/study/StudyView";

function licences(): string {
  const template = document.getElementById("licences") as HTMLTemplateElement | null;
  return template?.content.textContent ?? "";
}

export function About() {
  return (
    <>
      <Heading title="What is askagain?" />
      <div class="prose">
        <p>
          AI search engines answer the same question differently each time. askagain takes the runs
          you have collected and shows what they support, with the uncertainty left in. It does not
          ask engines anything itself.
        </p>
        <h2>Your data</h2>
        <p>
          This page is one file, and it calculates on your computer. Its security policy forbids all
          network use. It stores nothing in the browser unless you choose “Keep my work in this
          browser”, so save the project before you close it.
        </p>
        <h2>Words</h2>
        <dl>
          <dt>Run</dt>
          <dd>
            One answer from one engine to one prompt. A run that named nobody is valid; a timeout is
            not.
          </dd>
          <dt>Cell</dt>
          <dd>All the runs of one exact prompt on one engine, measured in one way.</dd>
          <dt>Jaccard</dt>
          <dd>
            What two answers share, over what either has. 1 is the same set, and 0 is nothing in
            common.
          </dd>
          <dt>95% interval</dt>
          <dd>The values that your runs cannot rule out. More runs and prompts narrow it.</dd>
        </dl>
      </div>
      <details class="fold">
        <summary>Third-party licences</summary>
        <pre>{licences()}</pre>
      </details>
    </>
  );
}
