#include "ui/render/marks.h"

#include <QStringList>

namespace pathfront {

std::unordered_map<ElementId, std::vector<int>> stepNumbers(const std::vector<ElementId>& path) {
    std::unordered_map<ElementId, std::vector<int>> numbers;
    int step = 0;
    for (const ElementId transition : path) {
        numbers[transition].push_back(++step);
    }
    return numbers;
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

} // namespace pathfront
