// Marks each form of questions, and unfolds a book's answers. Running it twice does no harm.
{
  /** @typedef {"right" | "wrong" | "case" | "empty"} Verdict */
  /** @typedef {{digits: bigint, exponent: number}} Decimal digits × 10^exponent */

  /** @param {string | undefined} hidden */
  const decode = (hidden) =>
    new TextDecoder().decode(Uint8Array.from(atob(hidden ?? ""), (byte) => byte.charCodeAt(0)));

  /** Each size's names, and how many bits it has. A JVM's kilobyte has 1,024 bytes. */
  const UNITS = /** @type {const} */ ([
    ["k|ki?b|kilobytes?|kibibytes?|千字节", 8n << 10n],
    ["m|mi?b|megabytes?|mebibytes?|兆字节|兆", 8n << 20n],
    ["g|gi?b|gigabytes?|gibibytes?", 8n << 30n],
    ["b|bytes?|个?字节|個?位元組", 8n],
    ["bits?|位元?|比特", 1n],
  ]);
  const MULTIPLIER = /hundred|thousand|illion|[十百千万萬亿億]/;
  const NUMBER = /^([+-]?)(\d{1,3}(?:[, ]\d{3})+(?![\d,])|\d+(?:_+\d+)*|(?=\.\d))(?:[.,](\d*))?/;

  /** @param {string} word */
  const bitsOf = (word) => UNITS.find(([names]) => new RegExp(`^(${names})$`).test(word))?.[1];

  /**
   * The bits of the size that a question asks in: the first that it names without a number.
   * @param {string} question
   */
  const askedUnit = (question) => {
    const prose = question.toLowerCase().replace(/`[^`]*`/g, "");
    const words = prose.matchAll(/(\d[\s-]*)?([a-z]{2,}|[千兆]?字节|位元組)/g);
    const units = [...words].filter(([, number]) => !number).map(([, , word]) => bitsOf(word));
    return units.find((bits) => bits) ?? 8n;
  };

  /**
   * Reads a number as people and Java write it, with any word after it. Every digit is kept.
   * @param {string} text
   * @returns {(Decimal & {bits?: bigint}) | undefined}
   */
  const readNumber = (text) => {
    const plain = text.normalize("NFKC").replace("−", "-").trim().toLowerCase();
    if (/^0x[\da-f]+$/.test(plain)) return { digits: BigInt(plain), exponent: 0 };
    // No number starts with a group of zero, so that comma is a decimal one.
    const found = NUMBER.exec(plain.replace(/^([+-]?0),/, "$1."));
    if (!found) return undefined;
    const [matched, sign, whole, fraction = ""] = found;
    const rest = /^(?:e([+-]?\d{1,3}))?\s*([\p{L}\s]*?)[.。]?$/u.exec(plain.slice(matched.length));
    if (!rest || MULTIPLIER.test(rest[2].replace("千字节", ""))) return undefined;
    return {
      digits: BigInt(sign + whole.replace(/\D/g, "") + fraction),
      exponent: Number(rest[1] ?? 0) - fraction.length,
      bits: bitsOf(rest[2].split(" ")[0]),
    };
  };

  /**
   * @param {string} given
   * @param {string} key
   * @param {DOMStringMap} question
   */
  const isRightNumber = (given, key, question) => {
    const [number, asked] = [readNumber(given), askedUnit(question.text ?? "")];
    if (!number) return false;
    const digits = number.digits * (number.bits ?? asked);
    if (question.kind === "rounded") {
      const [value, tolerance] = key.split(" ").map(Number);
      const error = Math.abs(Number(`${digits}e${number.exponent}`) / Number(asked) - value);
      return error <= tolerance * (1 + 1e-6);
    }
    const right = readNumber(key);
    if (!right) return false;
    const least = Math.min(number.exponent, right.exponent);
    const scale = (/** @type {number} */ exponent) => 10n ** BigInt(exponent - least);
    return digits * scale(number.exponent) === right.digits * asked * scale(right.exponent);
  };

  /**
   * Without the quotes around it, and with only the spaces that keep two words apart.
   * @param {string} text
   */
  const plainText = (text) => {
    const quoted = text
      .normalize("NFKC")
      .replace(/[“”「」]/g, '"')
      .replace(/[‘’]/g, "'")
      .trim();
    const lines = quoted.replace(/^(["'`])(.*)\1$/s, "$2").split("\n");
    const spaced = lines.map((line) => line.trim().replace(/\s+/g, " "));
    const apart = /(?<=[a-z\d]) (?=[a-z\d\u00c0-\u052f]|[-.]\d)|(?<=[\u00c0-\u052f]) |( )/gi;
    const tight = spaced.map((line) => line.replace(apart, (space, idle) => (idle ? "" : space)));
    return tight.filter((line) => line).join("\n");
  };

  /**
   * In any kind of brackets or none, with commas or spaces between them.
   * @param {string} text
   */
  const plainElements = (text) => {
    const braced = text.normalize("NFKC").replace(/[[(]/g, "{").replace(/[\])]/g, "}");
    const parts = braced.match(/[{}]|[^\s{},、"'“”‘’]+/g) ?? [];
    return (parts[0] === "{" ? parts : ["{", ...parts, "}"]).join(" ");
  };

  /**
   * @param {string} given
   * @param {DOMStringMap} question
   * @returns {Verdict}
   */
  const judge = (given, question) => {
    const { kind } = question;
    const key = decode(question.key);
    if (given.trim() === "") return "empty";
    if (kind === "choice") return given.replace(/\r/g, "") === key ? "right" : "wrong";
    if (kind === "number" || kind === "rounded") {
      return isRightNumber(given, key, question) ? "right" : "wrong";
    }
    const [ours, theirs] = [key, given].map(kind === "elements" ? plainElements : plainText);
    if (ours === theirs) return "right";
    return ours.toLowerCase() === theirs.toLowerCase() ? "case" : "wrong";
  };

  /** @param {HTMLFieldSetElement} question */
  const controlOf = (question) => {
    const name = question.querySelector("[name]")?.getAttribute("name") ?? "";
    return /** @type {HTMLInputElement | RadioNodeList} */ (
      question.form?.elements.namedItem(name)
    );
  };

  /**
   * @param {HTMLFieldSetElement} question
   * @param {Verdict} [verdict]
   */
  const show = (question, verdict) => {
    const signs = { right: "✓ ", wrong: "✗ ", case: "✗ ", empty: "" };
    for (const shown of question.querySelectorAll(".jmem-mark")) {
      shown.textContent = verdict ? signs[verdict] + question.form?.dataset[verdict] : "";
      shown.className = verdict ? `jmem-mark jmem-${verdict}` : "jmem-mark";
    }
  };

  /**
   * Only a person can mark an open question. After any try, the reason is on offer.
   * @param {HTMLFieldSetElement} question
   */
  const mark = (question) => {
    const verdict = judge(controlOf(question).value, question.dataset);
    const isOpen = question.dataset.kind === "open";
    show(question, isOpen && verdict !== "empty" ? undefined : verdict);
    for (const reason of verdict === "empty" ? [] : question.querySelectorAll("details")) {
      reason.hidden = false;
      reason.ontoggle = () => {
        if (reason.lastElementChild)
          reason.lastElementChild.innerHTML = decode(reason.dataset.reason);
      };
    }
    return verdict === "right" && !isOpen;
  };

  /**
   * A browser may refuse to store anything, and marking has to work all the same.
   * @param {(storage: Storage) => void} use
   */
  const withStorage = (use) => {
    try {
      use(localStorage);
    } catch {}
  };

  /** @param {HTMLFieldSetElement[]} questions */
  const points = (questions) =>
    Math.round(questions.reduce((sum, it) => sum + 100 * Number(it.dataset.points), 0)) / 100;

  for (const form of document.querySelectorAll("form")) {
    if (!form.classList.contains("jmem-questions")) continue;
    const questions = [...form.querySelectorAll("fieldset")];
    const score = /** @type {HTMLOutputElement} */ (form.querySelector("output"));
    for (const [index, question] of questions.entries()) {
      const [control, name] = [controlOf(question), `jmem-answer ${form.dataset.id} ${index}`];
      withStorage((storage) => {
        control.value = storage.getItem(name) ?? control.value;
      });
      question.oninput = () => {
        show(question);
        score.value = "";
        withStorage((storage) => storage.setItem(name, control.value));
      };
      question.onkeydown = (event) => {
        const isTyping =
          event.target instanceof HTMLTextAreaElement && !event.ctrlKey && !event.metaKey;
        const isOnReason = event.target instanceof Element && event.target.closest("details");
        if (event.key !== "Enter" || event.isComposing || isTyping || isOnReason) return;
        event.preventDefault();
        mark(question);
      };
    }
    form.onsubmit = (event) => {
      event.preventDefault();
      const right = questions.filter(mark);
      const markable = questions.filter((it) => it.dataset.kind !== "open");
      score.value = markable.length ? `${points(right)} / ${points(markable)}` : "";
    };
    // A book turns its pages on the arrow keys, which an answer needs for itself.
    form.onkeydown = (event) => event.stopPropagation();
  }

  // A book's search reads all the text of a page but its scripts, so folded answers come as one.
  for (const folded of document.querySelectorAll("script.jmem-folded")) {
    folded.outerHTML = folded.textContent ?? "";
  }
}
