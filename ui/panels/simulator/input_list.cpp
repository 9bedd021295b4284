#include "ui/panels/simulator/input_list.h"

#include "core/engine/stimuli.h"
#include "core/model/placeholders.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layouts.h"

#include <QApplication>
#include <QCheckBox>

#include <numeric>

namespace pathfront::inline panels {

InputList::InputList(const Document& document)
    : document_(document), none_(quietLabel(tr("No transition leaves this state on an input."))),
      showIgnored_(new QCheckBox(tr("Also show the inputs that this state ignores"))) {
    column_ = vbox({none_, showIgnored_, Stretch()});
    setWidget(widgetWith(column_, {0, 0, 6, 0}));
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setAccessibleName(tr("Inputs"));
    describeControl(showIgnored_, showIgnored_->text(), tr("Send one to test that nothing happens"));
    connect(showIgnored_, &QCheckBox::toggled, this, &InputList::refresh);
}

void InputList::setSimulation(Simulation* simulation) {
    for (const auto& [input, row] : std::exchange(rows_, {})) {
        dropRow(row);
    }
    simulation_ = simulation;
}

// Later, since the row's own button may have caused this.
void InputList::dropRow(InputRow* row) {
    if (row->stimulus()) {
        const Machine& machine = simulation_->machine();
        Value::Record& last = lastArguments_[machine.model().inputs[row->stimulus()->input].name];
        last = argumentsOf(machine, *row->stimulus());
        // By the next time, a token will most likely be stale.
        std::erase_if(last, [](const NamedValue& argument) { return tokenOf(argument.value).has_value(); });
    }
    if (row->isAncestorOf(QApplication::focusWidget())) {
        setFocus();
    }
    column_->removeWidget(row);
    row->hide();
    row->deleteLater();
}

// Rows that stay are kept, and with them the focus and what is typed there.
void InputList::refresh() {
    if (simulation_ == nullptr) {
        return;
    }
    const std::vector<Signal>& all = simulation_->machine().model().inputs;
    std::vector<int> inputs = simulation_->expectedInputs();
    if (showIgnored_->isChecked()) {
        inputs.resize(all.size());
        std::iota(inputs.begin(), inputs.end(), 0);
    }
    std::erase(inputs, simulation_->machine().model().wait);
    std::erase_if(rows_, [&](const auto& entry) {
        const bool gone = !std::ranges::binary_search(inputs, entry.first);
        if (gone) {
            dropRow(entry.second);
        }
        return gone;
    });
    QWidget* before = this;
    for (int at = 0; at < std::ssize(inputs); ++at) {
        InputRow*& row = rows_[inputs[at]];
        if (row == nullptr) {
            row = new InputRow(document_, *simulation_, inputs[at], lastArguments_[all[inputs[at]].name]);
            column_->insertWidget(at, row);
            row->show();
            connect(row, &InputRow::sent, this, &InputList::sent);
        } else {
            row->refresh();
        }
        for (QWidget* control : row->findChildren<QWidget*>()) {
            if ((control->focusPolicy() & Qt::TabFocus) != 0 && control->window() == window()) {
                setTabOrder(std::exchange(before, control), control);
            }
        }
    }
    none_->setVisible(inputs.empty());
}

} // namespace pathfront::inline panels
