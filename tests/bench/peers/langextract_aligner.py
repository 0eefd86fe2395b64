"""Aligns quotes with LangExtract. Reads {batches, unicode, settings} from a line, and answers with a line, in a loop."""

import json
import sys
import time

from langextract import resolver
from langextract.core import data, tokenizer


def align(batches, unicode, settings):
    aligner = resolver.Resolver()
    words = tokenizer.UnicodeTokenizer() if unicode else tokenizer.RegexTokenizer()
    spans = []
    seconds = 0
    for batch in batches:
        quotes = [data.Extraction("quote", quote) for quote in batch["quotes"]]
        start = time.process_time()
        # It writes the intervals into the extractions.
        list(aligner.align(quotes, batch["text"], 0, 0, tokenizer_inst=words, **settings))
        seconds += time.process_time() - start
        intervals = [quote.char_interval for quote in quotes]
        spans += [found and {"start": found.start_pos, "end": found.end_pos} for found in intervals]
    return {"spans": spans, "milliseconds": 1000 * seconds}


for line in sys.stdin.buffer:
    print(json.dumps(align(**json.loads(line))), flush=True)
