#include "ui/panels/simulator/token_choices.h"

#include "core/model/placeholders.h"

#include <QCoreApplication>

#include <map>

namespace pathfront::inline panels {
namespace {

void findHolders(const Value& value, const QString& place, std::map<std::int64_t, QStringList>& holders) {
    if (const auto token = tokenOf(value)) {
        holders[*token] << place;
    } else if (const auto* items = value.as<Value::List>()) {
        for (std::size_t i = 0; i < items->size(); ++i) {
            findHolders((*items)[i], QStringLiteral("%1[%2]").arg(place).arg(i), holders);
        }
    } else if (const auto* fields = value.as<Value::Record>()) {
        for (const NamedValue& field : *fields) {
            findHolders(field.value, place + u'.' + QString::fromStdString(field.name), holders);
        }
    }
}

} // namespace

std::int64_t tokensIssuedIn(const Simulation& simulation) {
    const std::optional<int> counter = simulation.machine().model().tokensIssued;
    return counter ? *simulation.variable(*counter, simulation.position()).as<std::int64_t>() : 0;
}

QStringList tokenChoices(const Simulation& simulation) {
    const std::vector<Variable>& variables = simulation.machine().model().variables;
    std::map<std::int64_t, QStringList> holders;
    for (int i = 0; i < std::ssize(variables); ++i) {
        findHolders(simulation.variable(i, simulation.position()), QString::fromStdString(variables[i].name), holders);
    }
    QStringList captions{QCoreApplication::translate("Simulator", "never issued")};
    for (const std::int64_t issued = tokensIssuedIn(simulation); captions.size() <= issued;) {
        const QStringList& names = holders[captions.size()];
        captions << QStringLiteral("#%1 (%2)")
                        .arg(captions.size())
                        .arg(names.isEmpty() ? QCoreApplication::translate("Simulator", "no longer held")
                                             : names.join(u", "));
    }
    return captions;
}

} // namespace pathfront::inline panels
