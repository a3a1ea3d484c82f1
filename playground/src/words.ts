// The page's own labels. All that is said about a run is worded by the core.

const en = {
  lesson: "Lesson",
  pick: "Open a lesson…",
  empty: "An empty page, to paste Java into",
  drafts: "Your work",
  share: "Copy link",
  copied: "The link is copied.",
  inAddressBar: "The link is in the address bar.",
  notKept: "This browser won't keep your work. Copy a link to keep it.",
  language: "Language",
  file: "File",
  code: "The program",
  escape: "Tab indents. Press Esc and then Tab to leave the editor.",
  usual: "default",
  textbook: "textbook",
  stock: "plain java",
  view: "View",
  areas: "memory areas",
  objects: "objects",
  beside: "Compare with",
  nothing: "nothing",
  more: "Flags and input",
  flags: "JVM flags",
  input: "Standard input",
  figures: "Memory",
  explanation: "Explanation",
  stepper: "Step through",
  worksheet: "Questions",
  saveAs: "Save as",
  loading: "Loading…",
  notLoaded: "jmem could not be loaded. Check the connection, and reload the page.",
  running: "Running…",
  stop: "Stop",
  stopped: "Stopped.",
  again: "Run again",
  crashed:
    "jmem could not finish this run in this tab. If the program fills a large heap, a smaller -Xmx shows the same lesson.",
};

export type Words = typeof en;

const WORDS: Record<string, Words> = {
  en,
  "zh-CN": {
    lesson: "课程",
    pick: "打开一课……",
    empty: "空白页，可粘贴 Java 代码",
    drafts: "我的草稿",
    share: "复制链接",
    copied: "链接已复制。",
    inAddressBar: "链接在地址栏中。",
    notKept: "此浏览器不会保存你的内容，请复制链接以保留。",
    language: "语言",
    file: "文件",
    code: "程序",
    escape: "Tab 键用于缩进。先按 Esc 再按 Tab 可离开编辑器。",
    usual: "默认",
    textbook: "教科书",
    stock: "直接运行 java",
    view: "视图",
    areas: "内存区域",
    objects: "对象",
    beside: "对比",
    nothing: "不对比",
    more: "参数与输入",
    flags: "JVM 参数",
    input: "标准输入",
    figures: "内存",
    explanation: "解释",
    stepper: "单步执行",
    worksheet: "练习",
    saveAs: "保存为",
    loading: "正在加载……",
    notLoaded: "无法加载 jmem。请检查网络后刷新页面。",
    running: "正在运行……",
    stop: "停止",
    stopped: "已停止。",
    again: "重新运行",
    crashed:
      "jmem 无法在此标签页中完成这次运行。如果程序会填满很大的堆，用较小的 -Xmx 也能说明同样的道理。",
  },
  "zh-TW": {
    lesson: "課程",
    pick: "開啟一課……",
    empty: "空白頁，可貼上 Java 程式碼",
    drafts: "我的草稿",
    share: "複製連結",
    copied: "已複製連結。",
    inAddressBar: "連結在網址列中。",
    notKept: "此瀏覽器不會儲存你的內容，請複製連結以保留。",
    language: "語言",
    file: "檔案",
    code: "程式",
    escape: "Tab 鍵用於縮排。先按 Esc 再按 Tab 可離開編輯器。",
    usual: "預設",
    textbook: "教科書",
    stock: "直接執行 java",
    view: "檢視",
    areas: "記憶體區域",
    objects: "物件",
    beside: "比較",
    nothing: "不比較",
    more: "參數與輸入",
    flags: "JVM 參數",
    input: "標準輸入",
    figures: "記憶體",
    explanation: "解釋",
    stepper: "逐步執行",
    worksheet: "練習",
    saveAs: "儲存為",
    loading: "載入中……",
    notLoaded: "無法載入 jmem。請檢查網路後重新整理頁面。",
    running: "執行中……",
    stop: "停止",
    stopped: "已停止。",
    again: "重新執行",
    crashed:
      "jmem 無法在此分頁中完成這次執行。如果程式會填滿很大的堆積，用較小的 -Xmx 也能說明同樣的道理。",
  },
};

/** Which of ours suits a language tag. */
export function languageFor(tag: string): string {
  if (!/^zh\b/i.test(tag)) return "en";
  return /-(hant|tw|hk|mo)\b/i.test(tag) ? "zh-TW" : "zh-CN";
}

export function wordsIn(language: string): Words {
  return WORDS[language] ?? en;
}

/** Fills in each element that names a label with `data-word`. */
export function label(language: string): void {
  document.documentElement.lang = language;
  for (const element of document.querySelectorAll<HTMLElement>("[data-word]")) {
    element.textContent = wordsIn(language)[element.dataset.word as keyof Words];
  }
}
