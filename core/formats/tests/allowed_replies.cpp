#include "core/formats/tests/allowed_replies.h"

#include "core/engine/other_replies.h"

namespace pathfront::inline formats::exporting {

std::vector<std::vector<AllowedReply>> allowedRepliesOf(const MachineRef& machine, const Trace& trace) {
    std::vector<TokenChanges> news = tokenChangesOf(machine, trace);
    std::vector<std::vector<Step>> others = otherRepliesOf(machine, trace);
    others.resize(news.size());
    std::vector<std::vector<AllowedReply>> replies(news.size());
    TokenTracker planned(machine->model());
    for (std::size_t number = 0; number < replies.size(); ++number) {
        const Step& own = number == 0 ? trace.start : trace.steps[number - 1];
        replies[number].push_back({own, std::move(news[number])});
        for (Step& other : others[number]) {
            TokenTracker tracker = planned;
            TokenChanges itsNews = tracker.issue(other);
            // Which tokens that way releases is not known, so a reusable one may have any earlier value.
            std::erase_if(itsNews.issued, [&](const auto& token) { return tracker.isReusable(token.first); });
            replies[number].push_back({std::move(other), std::move(itsNews)});
        }
        planned.issue(own);
    }
    return replies;
}

std::vector<std::span<const Output>> runsOf(std::span<const Output> outputs) {
    std::vector<std::span<const Output>> runs;
    while (!outputs.empty()) {
        std::size_t length = 1;
        while (length < outputs.size() && outputs[0].group > 0 && outputs[length].group == outputs[0].group) {
            ++length;
        }
        runs.push_back(outputs.first(length));
        outputs = outputs.subspan(length);
    }
    return runs;
}

} // namespace pathfront::inline formats::exporting
