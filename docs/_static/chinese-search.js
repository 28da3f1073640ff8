// Sphinx splits a query at spaces, and Chinese has none. So cut each run of Chinese characters
// into the longest words that the index knows. Sphinx calls this in place of its own function.
var splitQuery = (query) =>
  (query.match(/\p{Script=Han}+|[^\p{Script=Han}\p{P}\p{S}\s]+(?:_\w*)*/gu) ?? []).flatMap((run) => {
    if (!/\p{Script=Han}/u.test(run) || !Search.hasIndex()) return [run];
    const { terms, titleterms } = Search._index;
    const words = [];
    for (let start = 0; start < run.length; start++) {
      for (let end = run.length; end > start + 1; end--) {
        const word = run.slice(start, end);
        if (word in terms || word in titleterms) {
          words.push(word);
          start = end - 1;
          break;
        }
      }
    }
    return words.length ? words : [run];
  });
