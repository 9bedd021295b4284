#include "ui/diagram/painting/marks.h"

#include <QStringList>

namespace pathfront::inline diagram {

std::unordered_map<ElementId, std::vector<int>> stepNumbers(const DiagramMarks& marks) {
    std::unordered_map<ElementId, std::vector<int>> numbers;
    for (int i = 0; i < std::ssize(marks.path); ++i) {
        const int number = marks.numbers.empty() ? i + 1 : marks.numbers[i];
        if (std::vector<int>& own = numbers[marks.path[i]]; own.empty() || own.back() != number) {
            own.push_back(number);
        }
    }
    return numbers;
}

DiagramMarks marksOfHidden(const DiagramMarks& marks, const DiagramContent& content) {
    const auto sum = [](Shade one, Shade other) {
        const auto [first, second] = std::minmax(one, other);
        // What is excluded does not count, and a key element outweighs a related one.
        return first == second || second >= Shade::Excluded ? first : Shade::Partial;
    };
    DiagramMarks taken;
    for (const auto& [hidden, hider] : content.hiddenBy) {
        for (const ElementId id : {hidden, hider}) {
            if (const auto shade = marks.shading.shades.find(id); shade != marks.shading.shades.end()) {
                Shade& own = taken.shading.shades.try_emplace(hider, shade->second).first->second;
                own = sum(own, shade->second);
            }
        }
        if (const auto problem = marks.problems.find(hidden); problem != marks.problems.end()) {
            ProblemMark& own = taken.problems[hider];
            own.isError = own.isError || problem->second.isError;
            own.messages += problem->second.messages;
        }
    }
    return taken;
}

QString compactNumbers(const std::vector<int>& ascending, int mostRuns) {
    QStringList runs;
    std::size_t next = 0;
    while (next < ascending.size() && runs.size() < mostRuns) {
        const int first = ascending[next++];
        int last = first;
        while (next < ascending.size() && ascending[next] == last + 1) {
            last = ascending[next++];
        }
        runs.append(first == last ? QString::number(first) : QStringLiteral("%1–%2").arg(first).arg(last));
    }
    const std::size_t rest = ascending.size() - next;
    return runs.join(u", ") + (rest > 0 ? QStringLiteral(" +%1").arg(rest) : QString());
}

} // namespace pathfront::inline diagram
