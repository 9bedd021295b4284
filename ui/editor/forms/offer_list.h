#pragma once

#include "ui/editor/forms/form.h"

namespace pathfront::inline editor {

/// A remark, and unless `code` is empty a button that declares it.
struct Offer {
    QString remark;
    QString caption;
    QString description;
    std::string code;
    bool operator==(const Offer&) const = default;
};

class OfferList : public QWidget {
    Q_OBJECT

public:
    explicit OfferList(Form& form);

    void setOffers(const std::vector<Offer>& offers);

private:
    Form& form_;
    std::vector<Offer> offers_;
    std::vector<QWidget*> rows_;
};

} // namespace pathfront::inline editor
