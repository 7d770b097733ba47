#pragma once

// Money as models hold it. A literal such as 300'000_usd has its currency in its type, so dollars
// and euros do not add. Models cannot be templates, so they keep the currency as a value instead,
// and check it whenever two amounts meet.

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>

#include "plenum/units/input_error.hpp"
#include "plenum/units/quantities.hpp"

namespace plenum {

/// An ISO 4217 currency code. The default is no currency, which only a zero amount has.
class currency {
 public:
  constexpr currency() = default;
  /// From three capital letters, such as "CHF". Anything else is an `input_error`.
  constexpr explicit currency(std::string_view code) {
    if (code.size() != 3) reject(code);
    for (const char letter : code) {
      if (letter < 'A' || letter > 'Z') reject(code);
      letters_ = letters_ << 8U | static_cast<std::uint32_t>(letter);
    }
  }

  /// "USD", or empty for no currency.
  [[nodiscard]] std::string code() const {
    if (letters_ == 0) return {};
    return {static_cast<char>(letters_ >> 16U), static_cast<char>(letters_ >> 8U),
            static_cast<char>(letters_)};
  }

  friend constexpr bool operator==(currency, currency) = default;

 private:
  [[noreturn]] static void reject(std::string_view code) {
    detail::fail("currency is \"" + std::string(code) + "\"; it must be a code such as USD");
  }

  std::uint32_t letters_ = 0;
};

namespace detail {

[[noreturn]] PLENUM_COLD inline void reject_mixed(currency a, currency b) {
  fail("an amount in " + a.code() + " meets one in " + b.code() +
       "; convert one of them at an explicit exchange_rate");
}

constexpr currency common_currency(currency a, currency b) {
  if (a == b || b == currency{}) return a;
  if (a != currency{}) reject_mixed(a, b);
  return b;
}

template <class Amount, class Per>
using currency_of = typename decltype(Amount{} * Per{})::dimension;

template <class Amount, class Per>
concept priced_for = requires {
  typename Amount::dimension;
  requires currency_of<Amount, Per>::is_currency;
};

}  // namespace detail

/// Money for each unit of `Per`, in one currency: `price_per<energy>{0.12_usd / 1_kWh}`.
template <class Per>
struct price_per {
  double base = 0;  ///< Whole currency units for one base unit of `Per`.
  plenum::currency currency{};

  constexpr price_per() = default;
  /// From an amount for each base unit and its currency, or from literals such as `2_usd /
  /// 1_gpu_h`.
  constexpr price_per(double amount, plenum::currency in) : base(amount), currency(in) {}

  template <detail::priced_for<Per> Amount>
  constexpr price_per(Amount amount)  // NOLINT(*-explicit-*): `.price = 300'000_usd`
      : base(amount.base), currency(detail::currency_of<Amount, Per>::symbol) {}

  /// Where two prices meet, different currencies are an `input_error`.
  constexpr price_per operator-() const { return {-base, currency}; }
  constexpr price_per& operator+=(price_per other) { return *this = *this + other; }
  constexpr price_per& operator-=(price_per other) { return *this = *this - other; }
  constexpr price_per& operator*=(double factor) { return *this = {base * factor, currency}; }
  constexpr price_per& operator/=(double divisor) { return *this = {base / divisor, currency}; }

  friend constexpr price_per operator+(price_per a, price_per b) {
    return {a.base + b.base, detail::common_currency(a.currency, b.currency)};
  }
  friend constexpr price_per operator-(price_per a, price_per b) { return a + -b; }
  friend constexpr double operator/(price_per a, price_per b) {
    detail::common_currency(a.currency, b.currency);
    return a.base / b.base;
  }
  friend constexpr bool operator==(price_per a, price_per b) { return (a - b).base == 0; }
  friend constexpr bool operator<(price_per a, price_per b) { return (a - b).base < 0; }
  friend constexpr bool operator>(price_per a, price_per b) { return b < a; }
  friend constexpr bool operator<=(price_per a, price_per b) { return (a - b).base <= 0; }
  friend constexpr bool operator>=(price_per a, price_per b) { return b <= a; }
  friend constexpr std::partial_ordering operator<=>(price_per a, price_per b) {
    return (a - b).base <=> 0.0;
  }
};

/// Without its sign.
template <class Per>
[[nodiscard]] constexpr price_per<Per> abs(price_per<Per> price) {
  return price.base < 0 ? -price : price;
}

/// An amount in the plan's currency.
using money = price_per<double>;

/// Money spent in a time: `1'500_usd / 1_month`.
using spend_rate = price_per<duration>;

/// Scaling keeps the currency, and a quantity changes what the price is for: a tariff times energy
/// is `money`.
template <class Per, detail::scalar S>
constexpr price_per<Per> operator*(price_per<Per> price, S factor) {
  return {price.base * static_cast<double>(factor), price.currency};
}

template <class Per, detail::scalar S>
constexpr price_per<Per> operator*(S factor, price_per<Per> price) {
  return price * factor;
}

template <class Per, detail::scalar S>
constexpr price_per<Per> operator/(price_per<Per> price, S divisor) {
  return {price.base / static_cast<double>(divisor), price.currency};
}

template <class Per, class D>
constexpr price_per<per<Per, quantity<D>>> operator*(price_per<Per> price, quantity<D> amount) {
  return {price.base * amount.base, price.currency};
}

template <class Per, class D>
constexpr auto operator*(quantity<D> amount, price_per<Per> price) {
  return price * amount;
}

// Dividing by a like price, such as `1_usd`, reads the amount instead: see `price_per`.
template <class Per, class D>
requires(!detail::priced_for<quantity<D>, Per>) constexpr price_per<decltype(Per{} * quantity<D>{})>
operator/(price_per<Per> price, quantity<D> amount) {
  return {price.base / amount.base, price.currency};
}

/// How much a sum buys at a price.
template <class A, class B>
requires(!std::is_same_v<A, B>) constexpr per<B, A> operator/(price_per<A> sum,
                                                              price_per<B> price) {
  detail::common_currency(sum.currency, price.currency);
  return per<B, A>{sum.base / price.base};
}

/// Two amounts of equal worth: `exchange_rate{1_eur, 1.08_usd}`.
struct exchange_rate {
  money from{};
  money to{};
};

/// An amount in the currency of `rate.to`. One that is in it already is returned as it is.
template <class Per>
[[nodiscard]] constexpr price_per<Per> convert(price_per<Per> amount, exchange_rate rate) {
  if (!(rate.from.base > 0 && rate.to.base > 0)) {
    detail::fail("exchange_rate needs two amounts above zero");
  }
  if (amount.currency == rate.to.currency) return amount;
  detail::common_currency(amount.currency, rate.from.currency);
  return {amount.base * rate.to.base / rate.from.base, rate.to.currency};
}

}  // namespace plenum
