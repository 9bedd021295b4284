#include "ui/panels/run/adapter_bar.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/layouts.h"

#include <QCheckBox>
#include <QDir>
#include <QDoubleSpinBox>
#include <QLineEdit>
#include <QSettings>

namespace pathfront::inline panels {
namespace {

constexpr auto kAdaptersSetting = "adapters";

} // namespace

AdapterBar::AdapterBar(const Document& document, QAction* run, QAction* explore)
    : document_(document), command_(new QLineEdit), place_(elided(quietLabel())), timeout_(new QDoubleSpinBox),
      realTime_(new QCheckBox(tr("Real time"))), tolerance_(spinBox(0, 99'999, 0)) {
    command_->setPlaceholderText(tr("The command that starts your adapter"));
    describeControl(command_, tr("Adapter command"), tr("A shell command that speaks for your system"));
    timeout_->setRange(0.1, 9999);
    timeout_->setDecimals(1);
    timeout_->setPrefix(tr("≤ "));
    timeout_->setSuffix(tr(" s"));
    describeControl(timeout_, tr("Time limit"),
                    tr("How long to wait for each reply; starting may take four times as long"));
    describeControl(realTime_, tr("Real time"), tr("Sleep through each wait, and judge replies by the measured times"));
    tolerance_->setPrefix(tr("+ "));
    tolerance_->setSuffix(tr(" ms"));
    describeControl(tolerance_, tr("Tolerance"), tr("How late the system may be in real time"));
    setFocusProxy(command_);

    applyLayout(this, vbox({hbox({{command_, 1}, actionButton(run), actionButton(explore)}),
                            hbox({{place_, 1}, realTime_, tolerance_, timeout_})}));
    tolerance_->hide();

    connect(realTime_, &QCheckBox::toggled, tolerance_, &QWidget::setVisible);

    connect(command_, &QLineEdit::returnPressed, this, &AdapterBar::commandEntered);
    connect(command_, &QLineEdit::textEdited, this, &AdapterBar::remember);
    document.listen(Document::Replaced, this, &AdapterBar::recall);
    document.listen(Document::PathChanged, this, [this] {
        if (!command_->text().isEmpty()) {
            remember();
        }
        recall();
    });
    recall();
}

AdapterOptions AdapterBar::takeOptions() {
    timeout_->interpretText();
    tolerance_->interpretText();
    remember();
    return {.command = examples_.resolved(command_->text().trimmed()).toStdString(),
            .folder = folder().toStdString(),
            .timeout = timeout_->value(),
            .realTime = realTime_->isChecked(),
            .tolerance = tolerance_->value()};
}

void AdapterBar::setLocked(bool locked) {
    command_->setReadOnly(locked);
    timeout_->setReadOnly(locked);
    realTime_->setEnabled(!locked);
    tolerance_->setReadOnly(locked);
}

QString AdapterBar::folder() const {
    return document_.path().isEmpty() || document_.isBundled() ? QDir::currentPath()
                                                               : QFileInfo(document_.path()).absolutePath();
}

void AdapterBar::recall() {
    const QVariantMap kept = QSettings().value(kAdaptersSetting).toMap().value(document_.path()).toMap();
    const ExampleSystem example = exampleSystemOf(document_);
    const QString command = kept.value("command").toString();
    command_->setText(command.isEmpty() ? example.command() : command);
    timeout_->setValue(kept.value("timeout", AdapterOptions().timeout).toDouble());
    realTime_->setChecked(kept.value("realTime", example.realTime).toBool());
    tolerance_->setValue(kept.value("tolerance", static_cast<int>(AdapterOptions().tolerance)).toInt());
    place_->setText(tr("Runs in %1").arg(folder()));
    place_->setToolTip(plainToolTip(folder()));
}

void AdapterBar::remember() {
    if (document_.path().isEmpty()) {
        return;
    }
    QSettings settings;
    QVariantMap all = settings.value(kAdaptersSetting).toMap();
    all[document_.path()] = QVariantMap{{"command", command_->text()},
                                        {"timeout", timeout_->value()},
                                        {"realTime", realTime_->isChecked()},
                                        {"tolerance", tolerance_->value()}};
    settings.setValue(kAdaptersSetting, all);
}

} // namespace pathfront::inline panels
