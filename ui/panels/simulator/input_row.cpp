#include "ui/panels/simulator/input_row.h"

#include "core/engine/stimuli.h"
#include "core/model/domain.h"
#include "core/model/input_error.h"
#include "core/model/maps.h"
#include "core/model/placeholders.h"
#include "core/model/print/printer.h"
#include "ui/panels/simulator/argument_field.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/icons.h"

#include <QGridLayout>

#include <map>
#include <ranges>

namespace pathfront::inline panels {
namespace {

void findHolders(const Value& value, const QString& place, std::map<std::int64_t, QStringList>& holders) {
    if (const auto token = tokenOf(value)) {
        holders[*token] << place;
    } else if (const auto* items = value.as<Value::List>()) {
        for (std::size_t i = 0; i < items->size(); ++i) {
            if (!isEntry((*items)[i])) {
                findHolders((*items)[i], QStringLiteral("%1[%2]").arg(place).arg(i), holders);
                continue;
            }
            const Value::Record& entry = *(*items)[i].as<Value::Record>();
            const QString key = QString::fromStdString(printValue(entry[kEntryKey].value));
            findHolders(entry[kEntryKey].value, InputRow::tr("in %1").arg(place), holders);
            findHolders(entry[kEntryValue].value, QStringLiteral("%1[%2]").arg(place, key), holders);
        }
    } else if (const auto* fields = value.as<Value::Record>()) {
        for (const NamedValue& field : *fields) {
            findHolders(field.value, place + u'.' + QString::fromStdString(field.name), holders);
        }
    }
}

/// A caption for each token that can be sent, by its number: "never issued", "#1 (no longer held)", "#2 (session)".
QStringList tokenChoices(const Simulation& simulation) {
    const std::vector<Variable>& variables = simulation.machine().model().written().variables;
    std::map<std::int64_t, QStringList> holders;
    for (int i = 0; i < std::ssize(variables); ++i) {
        findHolders(simulation.variable(i, simulation.position()), QString::fromStdString(variables[i].name), holders);
    }
    QStringList captions{InputRow::tr("never issued")};
    for (const std::int64_t issued = simulation.tokensIssued(); captions.size() <= issued;) {
        const QStringList& names = holders[captions.size()];
        const QString held = names.isEmpty() ? InputRow::tr("no longer held") : names.join(u", ");
        captions << QStringLiteral("#%1 (%2)").arg(captions.size()).arg(held);
    }
    return captions;
}

} // namespace

InputRow::InputRow(const Document& document, Simulation& simulation, int input, const Value::Record& last)
    : document_(document), simulation_(simulation), input_(simulation.machine().model().inputs[input]),
      waits_(input == simulation.machine().model().wait), button_(new QPushButton), note_(wordWrapped(quietLabel())) {
    constexpr int kFieldsAcross = 2;
    const QString name = QString::fromStdString(input_.name);
    const int width = 11 * fontInfo().pixelSize();
    button_->setText(withoutMnemonics(fontMetrics().elidedText(name, Qt::ElideRight, width - 44)));
    button_->setFixedWidth(width);
    button_->setProperty("offer", true);
    describeControl(button_, tr("Send %1").arg(name), tr("Send %1").arg(name));
    connect(button_, &QPushButton::clicked, this, [this] { Q_EMIT sent(Stimulus(*stimulus_)); });
    note_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setVerticalSpacing(2);
    grid->addWidget(button_, 0, 0, Qt::AlignTop);
    for (const Field& parameter : input_.parameters) {
        const auto known = indexOf(last, parameter.name);
        // A token has no plain value: its field starts with the newest.
        const Value plain = parameter.type->isToken()
                                ? Value()
                                : shownValue(plainestValue(*parameter.type, parameter.domain), *parameter.type);
        auto* field = parameter.hidden ? fieldForChoice(parameter)
                                       : new ArgumentField(parameter, known ? last[*known].value : plain, waits_);
        const int at = static_cast<int>(fields_.size());
        const bool wide = input_.parameters.size() == 1 && (!parameter.type->isScalar() || parameter.type->isToken());
        grid->addWidget(field, at / kFieldsAcross, 1 + at % kFieldsAcross, 1, wide ? kFieldsAcross : 1);
        connect(field, &ArgumentField::changed, this, &InputRow::refresh);
        connect(field, &ArgumentField::entered, button_, &QPushButton::click);
        fields_.push_back(field);
    }
    grid->addWidget(note_, (static_cast<int>(fields_.size()) + kFieldsAcross - 1) / kFieldsAcross, 1, 1, kFieldsAcross);
    grid->setColumnStretch(1, 1);
    grid->setColumnStretch(2, 1);
    refresh();
}

ArgumentField* InputRow::fieldForChoice(const Field& parameter) const {
    const Model& model = simulation_.machine().model();
    const Choice& choice = *std::ranges::find(model.choices, parameter.name,
                                              [&](const Choice& each) { return model.variables[each.variable].name; });
    Field shown{tr("way").toStdString(), parameter.type};
    for (std::int64_t way = 1; way <= choice.ways; ++way) {
        shown.domain.choices.push_back({way});
    }
    auto* field = new ArgumentField(shown, shown.domain.choices.front());
    // The clock has a button for a `within`.
    if (std::ranges::count(model.timers, &choice - model.choices.data(), &Timer::choice) > 0) {
        field->hide();
    }
    field->setToolTip(
        tr("The way that the system chooses in line %1").arg(document_.syntax()->positionOf(choice.span.begin).line));
    return field;
}

void InputRow::refresh() {
    stimulus_.reset();
    for (ArgumentField* field : fields_) {
        if (field->takesToken()) {
            field->offerTokens(tokenChoices(simulation_));
        }
    }
    bool fires = false;
    bool faults = false;
    try {
        Value::Record arguments;
        for (const Field& parameter : input_.declaredParameters()) {
            arguments.push_back({parameter.name, fields_[arguments.size()]->value()});
        }
        std::vector<std::int64_t> choices;
        for (const ArgumentField* field : std::span(fields_).subspan(arguments.size())) {
            choices.push_back(*field->value().as<std::int64_t>() - 1);
        }
        stimulus_ = makeStimulus(simulation_.machine(), input_.name, arguments, choices);
        const Simulation::InputPreview preview = simulation_.inputPreview(*stimulus_);
        note_->setText(describePreview(preview));
        fires = preview.step && (waits_ || !preview.step->fired.empty());
        faults = static_cast<bool>(preview.fault);
        button_->setEnabled(preview.step.has_value());
    } catch (const InputError& error) {
        note_->setText(QString::fromUtf8(error.what()));
        button_->setEnabled(false);
    }
    button_->setIcon(fires    ? themedIcon("run", Tone::Accent)
                     : faults ? themedIcon("error", Tone::Error)
                              : themedIcon("blocked", Tone::Quiet));
}

QString InputRow::describePreview(const Simulation::InputPreview& preview) const {
    constexpr qsizetype kMostObstacles = 6;
    if (preview.fault) {
        return tr("Model fault: %1")
            .arg(QString::fromStdString(describe(preview.fault, simulation_.machine().model())));
    }
    if (preview.step && !preview.step->fired.empty()) {
        // In a statechart, one input may fire a transition in each region.
        constexpr std::size_t kMostFired = 4;
        const bool isChart = simulation_.machine().model().isChart();
        QStringList fired;
        for (const std::string& name : std::views::take(preview.step->fired, isChart ? kMostFired : 1)) {
            fired << QString::fromStdString(name);
        }
        if (isChart && preview.step->fired.size() > kMostFired) {
            fired << QStringLiteral("…");
        }
        return tr("%1 → %2").arg(fired.join(QStringLiteral(", ")), QString::fromStdString(preview.step->state));
    }
    if (waits_) {
        return tr("Time passes, and nothing fires");
    }
    QStringList lines;
    for (const Simulation::FailingCondition& obstacle : preview.obstacles) {
        if (lines.size() == kMostObstacles) {
            lines << tr("and %1 more").arg(preview.obstacles.size() - kMostObstacles);
            break;
        }
        lines << describeObstacle(obstacle);
    }
    if (!preview.refusal.empty()) {
        lines.prepend(tr("Not allowed: %1").arg(QString::fromStdString(preview.refusal)));
    }
    return lines.isEmpty() ? tr("Ignored in this state") : lines.join(u'\n');
}

QString InputRow::describeObstacle(const Simulation::FailingCondition& obstacle) const {
    const Span span = obstacle.condition->span;
    const QString name = QString::fromStdString(simulation_.machine().model().transitions[obstacle.transition].name);
    const QString text =
        QString::fromStdString(document_.syntax()->text().substr(span.begin, span.size())).simplified();
    if (obstacle.sides.empty()) {
        return tr("%1: %2 has no value").arg(name, text);
    }
    QString line = (obstacle.wanted ? tr("%1: %2 is false") : tr("%1: %2 is true")).arg(name, text);
    if (obstacle.condition->kind == Expr::Kind::Binary && obstacle.condition->role != Expr::Role::Active) {
        line += QString::fromStdString(" (" + printValue(obstacle.sides[0]) + " " +
                                       std::string(spelling(obstacle.condition->op)) + " " +
                                       printValue(obstacle.sides[1]) + ")");
    }
    return line;
}

} // namespace pathfront::inline panels
