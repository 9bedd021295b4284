#include "ui/panels/study/study_form.h"

#include "core/formats/model_formats.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layouts.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFileDialog>
#include <QFormLayout>

namespace pathfront::inline panels {
namespace {

QString purposeOf(StudyKind kind) {
    switch (kind) {
    case StudyKind::Tau: return StudyForm::tr("Sweeps M-GEO's τ from 1 to 5 and compares the fronts by hypervolume.");
    case StudyKind::Fronts:
        return StudyForm::tr("Compares algorithms by coverage, front size and evaluations on each model.");
    case StudyKind::Kalaji:
        return StudyForm::tr("Sets the test that Kalaji's method finds against each transition's front.");
    default: return StudyForm::tr("Measures which metrics of a path predict the genetic algorithm's cost.");
    }
}

} // namespace

StudyForm::StudyForm(const Document& document)
    : document_(document), form_(new QFormLayout(this)), kind_(new QComboBox), purpose_(wordWrapped(quietLabel())),
      source_(new QComboBox), names_(elided(quietLabel())), choose_(new QPushButton(tr("Choose…"))),
      seed_(spinBox(0, std::numeric_limits<int>::max(), 1)), quick_(new QCheckBox(tr("Quick"))) {
    for (const auto& [kind, name] : kStudyNames) {
        kind_->addItem(QString::fromUtf8(name));
        if (kind == StudyOptions().kind) {
            kind_->setCurrentIndex(kind_->count() - 1);
        }
    }
    describeControl(kind_, tr("Study"), tr("Which of the two papers' experiments to run"));
    source_->addItems({tr("The paper's"), tr("The open model"), tr("Files")});
    describeControl(source_, tr("Models"), tr("The models to run the study on"));
    describeControl(choose_, tr("Choose models"), tr("Choose one or more model files"));
    describeControl(seed_, tr("Seed"), tr("The same seed gives the same results"));
    quick_->setChecked(true);
    describeControl(quick_, tr("Quick"), tr("The same design at a size that takes seconds rather than minutes"));
    form_->setContentsMargins({});
    form_->addRow(tr("Study"), kind_);
    form_->addRow(QString(), purpose_);
    form_->addRow(tr("Models"), hbox({source_, {names_, 1}, choose_}));
    form_->addRow(tr("Compare"), algorithmsRow_ = buildAlgorithms());
    form_->addRow(tr("Seed"), hbox({seed_, Gap{8}, {quick_, 1}}));

    connect(kind_, &QComboBox::currentIndexChanged, this, &StudyForm::refresh);
    connect(source_, &QComboBox::currentIndexChanged, this, &StudyForm::refresh);
    connect(choose_, &QPushButton::clicked, this, &StudyForm::chooseFiles);
    document.listen(Document::Replaced | Document::MachineChanged | Document::PathChanged, this, &StudyForm::refresh);
    refresh();
}

QWidget* StudyForm::buildAlgorithms() {
    constexpr int kInARow = 3;
    const std::vector<Algorithm> usual = StudyOptions().algorithms;
    auto* grid = new QGridLayout;
    grid->setVerticalSpacing(6);
    for (const auto& [algorithm, name] : kAlgorithmNames) {
        auto* box = new QCheckBox(QString::fromUtf8(name));
        describeControl(box, box->text(), tr("Include %1 in the comparison").arg(box->text()));
        box->setChecked(std::ranges::count(usual, algorithm) > 0);
        connect(box, &QCheckBox::toggled, this, &StudyForm::changed);
        const int place = static_cast<int>(algorithms_.size());
        grid->addWidget(box, place / kInARow, place % kInARow);
        algorithms_ << box;
    }
    return widgetWith(grid);
}

StudyKind StudyForm::kind() const {
    return kStudyNames[kind_->currentIndex()].first;
}

QStringList StudyForm::paths() const {
    if (source_->currentIndex() != Papers) {
        return source_->currentIndex() == Files ? files_ : QStringList{document_.path()};
    }
    QStringList bundled;
    for (const std::string& name : papersModels(kind())) {
        bundled << QStringLiteral(":/models/%1.efsm").arg(QString::fromStdString(name));
    }
    return bundled;
}

void StudyForm::chooseFiles() {
    const QString near = files_.value(0, document_.isBundled() ? QString() : document_.path());
    QFileDialog dialog(this, tr("Choose Models"), QFileInfo(near).path(), modelFileFilter());
    dialog.setFileMode(QFileDialog::ExistingFiles);
    if (dialog.exec() == QDialog::Accepted) {
        files_ = dialog.selectedFiles();
        refresh();
    }
}

void StudyForm::refresh() {
    QStringList names;
    for (const QString& path : paths()) {
        names << QFileInfo(path).completeBaseName();
    }
    names_->setText(names.join(QStringLiteral(", ")));
    names_->setToolTip(plainToolTip(names.join(u'\n')));
    purpose_->setText(purposeOf(kind()));
    choose_->setVisible(source_->currentIndex() == Files);
    form_->setRowVisible(algorithmsRow_, kind() == StudyKind::Fronts);
    Q_EMIT changed();
}

QString StudyForm::obstacle() const {
    if (source_->currentIndex() == OpenModel && !document_.machine()) {
        return tr("The open model has errors.");
    }
    if (paths().isEmpty()) {
        return tr("Choose the models' files.");
    }
    const bool comparesNothing =
        kind() == StudyKind::Fronts && std::ranges::none_of(algorithms_, &QCheckBox::isChecked);
    return comparesNothing ? tr("Tick at least one algorithm.") : QString();
}

StudyRequest StudyForm::request() const {
    StudyRequest request{
        {.kind = kind(), .seed = static_cast<std::uint64_t>(seed_->value()), .quick = quick_->isChecked()}};
    if (kind() == StudyKind::Fronts) {
        // The usual ones keep their order, so that the study is the one that the command line runs.
        std::vector<Algorithm>& chosen = request.options.algorithms;
        for (int box = 0; box < algorithms_.size(); ++box) {
            const Algorithm algorithm = kAlgorithmNames[box].first;
            if (!algorithms_[box]->isChecked()) {
                std::erase(chosen, algorithm);
            } else if (std::ranges::count(chosen, algorithm) == 0) {
                chosen.push_back(algorithm);
            }
        }
    }
    for (const QString& path : paths()) {
        request.models.push_back({path});
    }
    if (source_->currentIndex() == OpenModel) {
        request.models = {
            {document_.path(), document_.syntax(), std::make_shared<CompileResult>(document_.compileResult())}};
    }
    return request;
}

} // namespace pathfront::inline panels
