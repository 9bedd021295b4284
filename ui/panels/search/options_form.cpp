#include "ui/panels/search/options_form.h"

#include "ui/widgets/controls.h"

#include <QComboBox>
#include <QGridLayout>

namespace pathfront::inline panels {
namespace {

QSpinBox* numberField(int least, std::int64_t most, std::int64_t value, int step = 1) {
    QSpinBox* field = spinBox(least, static_cast<int>(most), static_cast<int>(value));
    field->setSingleStep(step);
    field->setGroupSeparatorShown(true);
    return field;
}

template <typename Names, typename Choice>
QComboBox* choiceField(const Names& names, Choice chosen) {
    auto* field = new QComboBox;
    for (const auto& [choice, name] : names) {
        field->addItem(QString::fromUtf8(name), static_cast<int>(choice));
    }
    field->setCurrentIndex(field->findData(static_cast<int>(chosen)));
    return field;
}

} // namespace

OptionsForm::OptionsForm() : grid_(new QGridLayout(this)), tau_(new QDoubleSpinBox) {
    const FrontOptions defaults;
    algorithm_ = choiceField(kAlgorithmNames, defaults.algorithm);
    control_ = choiceField(kControlKindNames, defaults.control);
    objective_ = choiceField(kFrontObjectiveNames, defaults.objective);
    seed_ = numberField(0, std::numeric_limits<int>::max(), static_cast<std::int64_t>(defaults.seed));
    evaluations_ = numberField(1, FrontOptions::kMostEvaluations, defaults.evaluations, 100'000);
    runs_ = numberField(1, FrontOptions::kMostRuns, defaults.runs);
    restarts_ = numberField(1, FrontOptions::kMostEvaluations, defaults.restarts, 10);
    maxLength_ = numberField(1, FrontOptions::kLongestSequence, defaults.maxLength, 10);
    tau_->setSingleStep(0.25);
    tau_->setValue(defaults.tau);

    connect(algorithm_, &QComboBox::currentIndexChanged, this, [this] {
        const FrontOptions budget = FrontOptions::defaultsFor(options().algorithm);
        evaluations_->setValue(static_cast<int>(budget.evaluations));
        runs_->setValue(budget.runs);
        restarts_->setValue(budget.restarts);
        maxLength_->setValue(budget.maxLength);
    });

    grid_->setContentsMargins(0, 0, 0, 4);
    grid_->setHorizontalSpacing(10);
    grid_->setColumnStretch(1, 1);
    grid_->setColumnStretch(3, 1);
    describeControl(algorithm_, tr("Algorithm"),
                    tr("How to search: guided knows the model, and mgeo is M-GEO_vsl as published.\n"
                       "Run several to lay their fronts over one another."));
    connect(control_, &QComboBox::currentIndexChanged, this, &OptionsForm::controlChanged);
    addField(objective_, tr("Objective"),
             tr("What a longer test should have more of: transitions that affect the target, or mutants that its "
                "outputs catch"));
    addField(seed_, tr("Seed"), tr("The same model, options and seed give the same front"));
    addField(evaluations_, tr("Evaluations"), tr("Input sequences to try, for each target and run"));
    addField(runs_, tr("Runs"), tr("Independent runs, whose fronts are merged"));
    addField(restarts_, tr("Restarts"), tr("How many times a run starts from a new random sequence"));
    addField(tau_, tr("Tau"), tr("Low values wander; high values nearly always take the best mutation"));
    addField(maxLength_, tr("Max. length"), tr("The most inputs that a test may have"));
    addField(control_, tr("Control"),
             tr("The kind of control dependence that decides which transitions affect the target"));
}

void OptionsForm::addField(QWidget* field, const QString& name, const QString& help) {
    QLabel* label = quietLabel(name);
    label->setBuddy(field);
    describeControl(field, name, help);
    field->setMinimumWidth(80);
    field->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    grid_->addWidget(label, grid_->count() / 4, grid_->count() % 4);
    grid_->addWidget(field, grid_->count() / 4, grid_->count() % 4);
}

FrontOptions OptionsForm::options() const {
    FrontOptions options;
    options.algorithm = static_cast<Algorithm>(algorithm_->currentData().toInt());
    options.control = static_cast<ControlKind>(control_->currentData().toInt());
    options.objective = static_cast<FrontObjective>(objective_->currentData().toInt());
    options.seed = static_cast<std::uint64_t>(seed_->value());
    options.evaluations = evaluations_->value();
    options.runs = runs_->value();
    options.restarts = restarts_->value();
    options.tau = tau_->value();
    options.maxLength = maxLength_->value();
    return options;
}

} // namespace pathfront::inline panels
