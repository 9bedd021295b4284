#include "core/formats/statechart/raised_queue.h"

#include <algorithm>

namespace pathfront::inline formats {

void QueueOutline::run(const std::vector<ChartAction>& actions, const ChartEvents& events) {
    for (const ChartAction& action : actions) {
        if (action.kind == ChartAction::Kind::If) {
            QueueOutline otherwise = *this;
            otherwise.run(action.otherwise, events);
            run(action.then, events);
            include(otherwise);
        } else if (const auto event =
                       action.kind == ChartAction::Kind::Raise ? events.find(action.text) : std::nullopt) {
            places.resize(std::min(places.size() + 1, kMaxLength));
            for (std::size_t index = leastLength; index < places.size(); ++index) {
                places[index].insert(*event);
            }
            leastLength = std::min(leastLength + 1, kMaxLength);
        }
    }
}

void QueueOutline::dropFirst() {
    places.erase(places.begin());
    leastLength -= leastLength > 0 ? 1 : 0;
}

bool QueueOutline::include(const QueueOutline& other) {
    bool changed = other.leastLength < leastLength;
    leastLength = std::min(leastLength, other.leastLength);
    places.resize(std::max(places.size(), other.places.size()));
    for (std::size_t index = 0; index < other.places.size(); ++index) {
        for (const int event : other.places[index]) {
            changed = places[index].insert(event).second || changed;
        }
    }
    return changed;
}

std::vector<ChartVariable> QueueCode::variables() const {
    if (places == 1) {
        return {{name, "int", "0"}};
    }
    return {{name, "int[" + std::to_string(places) + "]", ""}, {lengthName, "int", "0"}};
}

std::string QueueCode::place(std::size_t index) const {
    return places == 1 ? name : name + "[" + std::to_string(index) + "]";
}

std::string QueueCode::startsWith(int event) const {
    return place(0) + " == " + std::to_string(event + 1);
}

std::string QueueCode::isEmpty() const {
    return place(0) + " == 0";
}

std::string QueueCode::isNotEmpty() const {
    return place(0) + " != 0";
}

std::vector<ChartAction> QueueCode::dropFirst(int line) const {
    std::string code;
    for (std::size_t index = 1; index < places; ++index) {
        code += place(index - 1) + " = " + place(index) + "; ";
    }
    code += place(places - 1) + " = 0" + (places == 1 ? "" : "; " + lengthName + " -= 1");
    return {{ChartAction::Kind::Code, code, line}};
}

void QueueCode::replaceRaises(std::vector<ChartAction>& actions, const ChartEvents& events) const {
    forEachChartAction(actions, [&](ChartAction& action) {
        if (const auto event = action.kind == ChartAction::Kind::Raise ? events.find(action.text) : std::nullopt) {
            const std::string store = " = " + std::to_string(*event + 1);
            action.kind = ChartAction::Kind::Code;
            action.text =
                places == 1 ? name + store : name + "[" + lengthName + "]" + store + "; " + lengthName + " += 1";
        }
    });
}

} // namespace pathfront::inline formats
