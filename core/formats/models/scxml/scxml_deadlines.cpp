#include "core/formats/models/scxml/scxml.h"

#include "core/formats/import/label.h"
#include "core/formats/statechart/chart_events.h"

#include <QRegularExpression>
#include <algorithm>
#include <set>

namespace pathfront::inline formats {
namespace {

class DeadlineFinder {
public:
    explicit DeadlineFinder(const ScxmlElement& root) {
        findNames(root);
        survey(root);
    }

    std::multimap<const ScxmlElement*, ScxmlDeadline> deadlines() const {
        std::multimap<const ScxmlElement*, ScxmlDeadline> found;
        for (const auto& [event, timers] : timers_) {
            if (!isOnlyADeadline(event, timers)) {
                continue;
            }
            for (const auto& [state, send] : timers) {
                found.emplace(send, ScxmlDeadline{state, event, delayOf(*send)});
                for (const auto& [taker, transition] : takers_.at(event)) {
                    if (isAround(taker, state)) {
                        found.emplace(transition, ScxmlDeadline{state, event, delayOf(*send)});
                    }
                }
            }
        }
        return found;
    }

private:
    using ByState = std::map<const ScxmlElement*, const ScxmlElement*>;

    /// It may be computed as `NAME + 'ms'` from data that nothing changes.
    std::int64_t delayOf(const ScxmlElement& send) const {
        static const QRegularExpression sum(QStringLiteral(R"(^(\w+)\s*\+\s*(["'])(m?s)\2$)"));
        const QRegularExpressionMatch match = sum.match(QString::fromStdString(send["delayexpr"]));
        const auto value = data_.find(match.captured(1).toStdString());
        const bool isFixed =
            match.hasMatch() && value != data_.end() && changingCode_.find(value->first) == std::string::npos;
        return durationIn(isFixed ? value->second + match.captured(3).toStdString() : send.literal("delay"));
    }

    void findNames(const ScxmlElement& element) {
        if (element.name == "data") {
            data_.emplace(element["id"], element.value());
        } else if (isState(element)) {
            ids_.emplace(element["id"], &element);
        } else {
            changingCode_ += element.name == "script" ? element.text : element["location"] + element["idlocation"];
        }
        for (const ScxmlElement& child : element.children) {
            if (child.name != "invoke") {
                findNames(child);
            }
        }
    }

    /// Whether a transition does the same from any state inside its source.
    bool leadsOutOf(const ScxmlElement& transition, const ScxmlElement* source) const {
        return std::ranges::all_of(transition.words("target"), [&](const std::string& id) {
            return ids_.contains(id) && !isAround(source, ids_.at(id));
        });
    }

    /// Only the timer's state takes its event, or only one around it.
    bool isTakenInOnePlace(const ScxmlElement* state,
                           const std::multimap<const ScxmlElement*, const ScxmlElement*>& takers) const {
        std::set<const ScxmlElement*> places;
        for (const auto& [taker, transition] : takers) {
            if (!mayBeActiveTogether(taker, state)) {
                continue;
            }
            if (taker != state && !(isAround(taker, state) && leadsOutOf(*transition, taker))) {
                return false;
            }
            places.insert(taker);
        }
        return places.size() <= 1;
    }

    static bool cancels(const ScxmlElement& block, const std::string& id) {
        return std::ranges::any_of(block.children, [&](const ScxmlElement& action) {
            return action.name == "cancel" && !id.empty() && action.literal("sendid") == id;
        });
    }

    static bool leaves(const ScxmlElement& element) {
        return element.name == "transition" && !element["target"].empty();
    }

    static bool isState(const ScxmlElement& element) {
        return element.name == "state" || element.name == "parallel" || element.name == "final";
    }

    bool isAround(const ScxmlElement* outer, const ScxmlElement* inner) const {
        return inner != nullptr && (inner == outer || isAround(outer, parents_.at(inner)));
    }

    bool mayBeActiveTogether(const ScxmlElement* a, const ScxmlElement* b) const {
        const ScxmlElement* common = b;
        while (!isAround(common, a)) {
            common = parents_.at(common);
        }
        return common == a || common == b || common->name == "parallel";
    }

    void survey(const ScxmlElement& element) {
        if (path_.empty() || isState(element)) {
            parents_[&element] = path_.empty() ? nullptr : owner();
        }
        if (element.name == "cancel") {
            cancellers_.emplace(element.literal("sendid"), owner());
        }
        if (element.name == "transition") {
            for (const std::string& descriptor : element.words("event")) {
                takers_[eventStem(descriptor)].emplace(owner(), &element);
            }
        } else if (element.name == "cancel" && path_.back()->name != "onexit" && !leaves(*path_.back())) {
            cancelledMidway_.insert(element.literal("sendid"));
        } else if (element.name == "send" || element.name == "raise") {
            const std::string event = element.literal("event");
            if (!startsTimer(element) || !timers_[event].emplace(path_[path_.size() - 2], &element).second) {
                otherwiseSent_.insert(event);
            }
        }
        path_.push_back(&element);
        const std::size_t inherited = waysOut_.size();
        for (const ScxmlElement& child : element.children) {
            if (leaves(child)) {
                waysOut_.push_back(&child);
            }
        }
        for (const ScxmlElement& child : element.children) {
            if (child.name != "invoke" && element.name != "initial") {
                survey(child);
            }
        }
        waysOut_.resize(inherited);
        path_.pop_back();
    }

    /// The innermost state on the path, or else the root.
    const ScxmlElement* owner() const {
        return *std::find_if(path_.rbegin(), path_.rend() - 1, [](const ScxmlElement* each) { return isState(*each); });
    }

    bool startsTimer(const ScxmlElement& send) const {
        if (path_.size() < 2 || path_.back()->name != "onentry" || delayOf(send) == 0 || !send.children.empty() ||
            !send.literal("target").empty() || !send["namelist"].empty()) {
            return false;
        }
        const ScxmlElement& state = *path_[path_.size() - 2];
        // Other states than those on the path may lead out of one that has states inside or beside it.
        const bool isAlone =
            std::ranges::none_of(state.children, isState) &&
            std::ranges::none_of(path_, [](const ScxmlElement* above) { return above->name == "parallel"; });
        const auto stopsIt = [&](const ScxmlElement& part) {
            return part.name == "onexit" && cancels(part, send["id"]);
        };
        const auto endsIt = [&](const ScxmlElement* way) {
            return (*way)["event"] == send.literal("event") || cancels(*way, send["id"]);
        };
        return isState(state) &&
               (std::ranges::any_of(state.children, stopsIt) || (isAlone && std::ranges::all_of(waysOut_, endsIt)));
    }

    bool isOnlyADeadline(const std::string& event, const ByState& timers) const {
        const auto takers = takers_.find(event);
        const auto takesIt = [&](const std::string& stem) { return stem != event && takers_.contains(stem); };
        const auto isOwn = [&](const auto& taker) {
            return std::ranges::count(taker.second->words("event"), event) == 1 &&
                   std::ranges::any_of(timers, [&](const auto& timer) { return isAround(taker.first, timer.first); });
        };
        const auto runsOn = [&](const auto& timer) {
            const auto interferes = [&](const ScxmlElement* other) {
                return other != timer.first && mayBeActiveTogether(other, timer.first);
            };
            const auto [first, last] = cancellers_.equal_range((*timer.second)["id"]);
            // A state around it cancels the timer only on a way out of both.
            const auto cancelsIt = [&](const auto& canceller) {
                return interferes(canceller.second) && !isAround(canceller.second, timer.first);
            };
            return !cancelledMidway_.contains((*timer.second)["id"]) && std::none_of(first, last, cancelsIt) &&
                   std::ranges::none_of(timers, interferes, &ByState::value_type::first) &&
                   isTakenInOnePlace(timer.first, takers->second);
        };
        return takers != takers_.end() && !otherwiseSent_.contains(event) && !takers_.contains("") &&
               std::ranges::none_of(stemsMatching(event), takesIt) && std::ranges::all_of(takers->second, isOwn) &&
               std::ranges::all_of(timers, runsOn);
    }

    std::vector<const ScxmlElement*> path_;
    std::vector<const ScxmlElement*> waysOut_; ///< of the states on the path
    std::map<std::string, ByState> timers_;    ///< by event
    std::map<std::string, std::multimap<const ScxmlElement*, const ScxmlElement*>> takers_; ///< by stem, then state
    std::map<const ScxmlElement*, const ScxmlElement*> parents_; ///< of the states and the root
    std::multimap<std::string, const ScxmlElement*> cancellers_; ///< the states that cancel each id
    std::map<std::string, const ScxmlElement*> ids_;             ///< of the states
    std::map<std::string, std::string> data_;                    ///< the first value of each
    std::string changingCode_;                                   ///< all that may change data
    std::set<std::string> otherwiseSent_;
    std::set<std::string> cancelledMidway_; ///< ids
};

} // namespace

std::multimap<const ScxmlElement*, ScxmlDeadline> scxmlDeadlines(const ScxmlElement& root) {
    return DeadlineFinder(root).deadlines();
}

} // namespace pathfront::inline formats
