"""The round of docs/market.md in plain Python: the kernels' oracle, and the benchmark's peer.

It shares no code with them. It works from the economy's own description, on objects, with a
library sort and an auction that simply scans. Only the addresses of the random draws are agreed.
"""

from dataclasses import dataclass, field
from math import ceil

from folkways.engine.streams import stream_seed

MASK = 2**64 - 1
NOBODY = -1


def cents(amount):
    return int(amount * 100 + 0.5)


def towards(value, goal, weight):
    return value + weight * (goal - value)


def clamp(value, low, high):
    return min(max(value, low), high)


@dataclass(slots=True)
class Belief:
    centre: float
    width: float
    paid: float
    cost: float = 0.0


@dataclass(slots=True)
class Person:
    slot: int
    role: str | None
    cash: int
    stock: dict
    beliefs: dict
    householder: bool
    batch: tuple | None = None  # the rounds left, the recipe, and how many times it converts
    outflow: int = 0
    loan: int = 0
    credit: int = 0
    defaulted: bool = False


@dataclass(slots=True)
class Offer:
    slot: int
    good: str
    selling: bool
    price: int
    quantity: int
    kind: str
    barred: bool = False
    filled: int = 0
    value: int = 0


@dataclass
class Rules:
    """Goods are names here. `taxes`, `caps` and `scales` are the shocks in force."""

    barred: set = field(default_factory=set)
    refusing: set = field(default_factory=set)
    restricted: set = field(default_factory=set)
    allowed: list = field(default_factory=list)
    taxes: dict = field(default_factory=dict)
    caps: dict = field(default_factory=dict)
    scales: dict = field(default_factory=dict)
    staying: set = field(default_factory=set)

    def permits(self, seller, buyer, good):
        return (
            seller != buyer
            and (seller, buyer) not in self.refusing
            and (buyer, seller) not in self.refusing
            and (good not in self.restricted or (seller, buyer, good) in self.allowed)
        )

    def capped(self, good, price):
        return min(price, cents(self.caps[good])) if good in self.caps else price


class PlainMarket:
    def __init__(self, economy, agents, seed, town=False):
        self.economy, self.s, self.town = economy, economy.settings, town
        self.key, self.round, self.treasury = stream_seed(seed, "market"), 0, 0
        self.index = {good: index for index, good in enumerate(economy.goods)}
        self.quote = {
            name: good.starting_price or self.s.starting_price
            for name, good in economy.good_specs.items()
        }
        self.supply = dict.fromkeys(economy.goods, 0.0)
        self.demand = dict.fromkeys(economy.goods, 0.0)
        self.profit = dict.fromkeys(economy.roles, 0.0)
        self.buys = {role: economy.buys(role) for role in economy.roles}
        self.sells = {role: economy.sells(role) for role in economy.roles}
        self.wares = {r: list(dict.fromkeys([*self.sells[r], *self.buys[r]])) for r in self.buys}
        self.anchor = dict(self.quote)
        self.savings = dict.fromkeys(economy.goods, 0.0)
        self.mean_ready = dict.fromkeys(economy.goods, 0.0)
        self.trend = dict.fromkeys(economy.roles, 0.0)
        self.margin = dict.fromkeys(economy.roles, 0.0)
        self.mean_idle = dict.fromkeys(economy.roles, 0.0)
        self.limits, self.use, self.outlay = {}, {}, {}
        for role, spec in economy.role_specs.items():
            self.size_up(role, spec.recipes)
        self.seeds = self.find_seeds() if self.s.forage_below else set(economy.goods)
        self.recipes, terms = {role: [] for role in economy.roles}, 0
        for role, spec in economy.role_specs.items():
            for recipe in spec.recipes:
                inputs = list(enumerate(recipe.inputs().items(), terms))
                outputs = list(enumerate(recipe.outputs().items(), terms + len(inputs)))
                terms += len(inputs) + len(outputs)
                self.recipes[role].append((recipe, recipe.held(), inputs, outputs))
        self.people, self.log = [], []
        for role, count in economy.staffing(agents).items():
            for _ in range(count):
                self.add(role, cents(self.s.starting_money))
        self.treasury = 0

    def most_times(self, turn):
        if turn.at_most < 1_000_000 or not self.s.conversion_batch:
            return turn.at_most
        return max(1, self.s.conversion_batch // max(turn.take, turn.give))

    def size_up(self, role, recipes):
        """The role's room for each ware, its daily use of each input, and its dearest day."""
        s, wanted, use, outlays = self.s, [], {}, [0]
        for recipe in recipes:
            used = {good: term.amount * term.chance for good, term in recipe.inputs().items()}
            for good, term in [*recipe.inputs().items(), *recipe.outputs().items()]:
                rest = (s.stock_batches - 1) * term.amount * term.chance / recipe.rounds
                wanted.append((good, max(2 * term.amount, term.amount + ceil(rest))))
            if turn := recipe.converts:
                times = self.most_times(turn)
                used[turn.source] = min(times * turn.take, s.stock_limit)
                wanted.append((turn.source, s.stock_batches * times * turn.take))
                wanted.append((turn.product, s.stock_batches * times * turn.give))
            outlays.append(s.wage)
            for good, units in used.items():
                use[good] = max(use.get(good, 0), units / recipe.rounds)
                outlays[-1] += units / recipe.rounds * self.quote[good]
        self.limits[role] = dict.fromkeys(self.wares[role], s.stock_limit)
        for good in self.wares[role] if s.stock_batches else ():
            room = max(units for ware, units in wanted if ware == good)
            self.limits[role][good] = min(room, s.stock_limit)
        self.use[role], self.outlay[role] = use, max(outlays)

    def find_seeds(self):
        """Drops each good, dearest first, that the rest are enough to make again."""
        recipes = [each for role in self.economy.role_specs.values() for each in role.recipes]

        def products(goods):
            return {good for r in recipes if goods >= set(r.held()) for good in r.products()}

        possible = set(self.quote)
        for _ in self.quote:
            possible = products(possible)
        seeds = set(possible)
        for good in sorted(self.quote, key=self.quote.get)[::-1]:
            reached = seeds - {good}
            for _ in self.quote:
                reached |= products(reached)
            if reached >= possible:
                seeds.discard(good)
        return seeds

    def subkey(self, key, index):
        bits = (key + (index + 1) * 0x9E3779B97F4A7C15) & MASK
        bits = ((bits ^ bits >> 30) * 0xBF58476D1CE4E5B9) & MASK
        bits = ((bits ^ bits >> 27) * 0x94D049BB133111EB) & MASK
        return (bits ^ bits >> 31) >> 1

    def draw(self, key, index):
        return (self.subkey(key, index) >> 10) / 2**53

    def add(self, role, cash, householder=False):
        inputs = self.buys.get(role, ())
        stock = {good: self.s.starting_stock * (good in inputs) for good in self.quote}
        self.people.append(Person(len(self.people), role, cash, stock, self.fresh(), householder))
        self.treasury -= cash

    def fresh(self):
        return {good: Belief(q, q * self.s.starting_width, q) for good, q in self.quote.items()}

    def step(self, rules, orders=()):
        """`orders` are (slot, good, selling, price, quantity). Returns the round's trades."""
        key = self.subkey(self.key, self.round)
        work, guesses, households, ties, moods, turnout, switches = (
            self.subkey(key, purpose) for purpose in range(7)
        )
        self.mood = {
            good: 1 + self.s.market_swing * (2 * self.draw(moods, index) - 1)
            for good, index in self.index.items()
        }
        self.carried = {good: self.draw(turnout, index) for good, index in self.index.items()}
        self.capped = {
            good
            for good, cap in rules.caps.items()
            if self.quote[good] * 100 >= (1 - self.s.market_swing) * cents(cap)
        }
        dear = (1 - self.s.market_swing) * self.s.price_ceiling
        self.pinned = {good for good, quote in self.quote.items() if quote >= dear}
        self.prospects = {role: self.weigh_work(role, rules) for role in self.profit}
        self.ready = dict.fromkeys(self.quote, 0)
        self.sought = {good for _, good, selling, _, _ in orders if not selling}
        traders = [person for person in self.people if person.role]
        earned, idle = dict.fromkeys(self.profit, 0), dict.fromkeys(self.profit, 0)
        self.members = dict.fromkeys(self.profit, 0)
        for trader in traders:
            self.members[trader.role] += 1
            trader.cash += trader.credit
            self.treasury -= trader.credit
            trader.defaulted = trader.outflow > trader.loan and trader.cash < cents(self.s.wage)
            scale = rules.scales.get(trader.role, 1.0)
            worked = scale > 0 and self.produce(trader, self.subkey(work, trader.slot), rules)
            idle[trader.role] += not worked
            due = min(trader.cash, cents(self.s.wage if worked else self.s.idle_fine))
            trader.cash -= due
            self.treasury += due
            earned[trader.role] -= due

        pledged = {}
        offers = [self.cover(rules, pledged, *order) for order in orders]
        for trader in traders:
            offers += self.make_offers(trader, self.subkey(guesses, trader.slot), rules, pledged)
        offers += self.household_bids(traders, households, rules)

        shuffled = []
        for index, offer in enumerate(offers):
            if offer.quantity and not offer.barred:
                shuffled.append(offer)
                place = int(self.draw(ties, index) * len(shuffled))
                shuffled[place], shuffled[-1] = offer, shuffled[place]
        books = {(good, selling): [] for good in self.quote for selling in (False, True)}
        for offer in shuffled:
            books[offer.good, offer.selling].append(offer)
        trades, prices, opening = [], {}, dict(self.quote)
        mixed = 0 < len(orders) < len(offers)
        guarded, commission = mixed and self.s.guarded_quote, mixed * self.s.order_commission
        for good in self.quote:
            bids = sorted(books[good, False], key=lambda offer: -offer.price)
            asks = sorted(books[good, True], key=lambda offer: offer.price)
            trades += self.auction(good, bids, asks, rules)
            prices[good] = self.requote(good, bids, asks, guarded)
        for offer in offers:
            self.settle(offer, rules, earned, commission)
        if self.s.fresh_start_loans:
            self.keep_accounts(offers[: len(orders)], opening)
        self.switch(switches, self.close(traders, earned, idle, rules), rules)
        self.log.append(prices)
        self.round += 1
        return trades

    def produce(self, trader, luck, rules):
        if not trader.batch:
            self.start_batch(trader, luck, rules)
        if not trader.batch:
            self.forage(trader, luck)
            return False
        left, plan, times = trader.batch
        trader.batch = (left - 1, plan, times) if left > 1 else None
        if left == 1:
            self.finish_batch(trader, luck, rules.scales.get(trader.role, 1.0), plan, times)
        return True

    def start_batch(self, trader, luck, rules):
        s, stock, keep = self.s, trader.stock, self.buys[trader.role]
        for plan in self.recipes[trader.role]:
            recipe, held, inputs, outputs = plan
            turn, times = recipe.converts, 0
            if any(stock[good] < amount for good, amount in held.items()):
                continue
            surpluses = [(good, stock[good] - keep.get(good, 0)) for _, (good, _) in outputs]
            if turn:
                room = (s.stock_limit - stock[turn.product]) // turn.give
                times = min(self.most_times(turn), stock[turn.source] // turn.take, room)
                if times <= 0:
                    continue
                surpluses.append((turn.product, stock[turn.product]))
            limits = self.limits[trader.role]
            if surpluses and all(n >= s.work_below * limits[good] for good, n in surpluses):
                continue
            if s.hurdle_width and not self.pays(trader.role, luck, rules, plan, times):
                continue
            for number, (good, term) in inputs:
                if term.chance == 1 or self.draw(luck, 2 + 2 * number) < term.chance:
                    stock[good] -= term.amount
            if turn:
                stock[turn.source] -= times * turn.take
            trader.batch = recipe.rounds, plan, times
            return

    def payback(self, role, rules, plan, times):
        """What a batch brings over what the role asks of it, and whether it is made regardless."""
        s, (recipe, _, inputs, outputs) = self.s, plan
        bought = [(good, term.amount * term.chance) for _, (good, term) in inputs]
        sold = [(good, term.amount * term.chance) for _, (good, term) in outputs]
        if turn := recipe.converts:
            bought.append((turn.source, times * turn.take))
            sold.append((turn.product, times * turn.give))
        outlay, takings, urgent = s.wage * recipe.rounds, 0, False
        for good, units in bought:
            outlay += units * self.quote[good]
        for good, units in sold:
            if good not in self.capped:
                urgent |= self.mean_ready[good] < s.urgent_below * self.demand[good]
                urgent |= self.quote[good] >= (1 - s.market_swing) * s.price_ceiling
            takings += units * self.quote[good] * (1 - rules.taxes.get(good, 0))
        asked = (1 + self.margin[role]) * outlay
        return (takings * rules.scales.get(role, 1.0) / asked if asked else 1), urgent

    def pays(self, role, luck, rules, plan, times):
        payback, urgent = self.payback(role, rules, plan, times)
        return urgent or payback >= 1 - self.s.hurdle_width * self.draw(luck, -2)

    def weigh_work(self, role, rules):
        """The payback of the role's best recipe, the part of its members content with that, and
        the inputs worth buying."""
        if not self.s.hurdle_width:
            return 1, 1, self.wares[role]
        weighed = []
        for plan in self.recipes[role]:
            times = 0
            if turn := plan[0].converts:
                times = min(self.most_times(turn), self.limits[role][turn.product] // turn.give)
            weighed.append(self.payback(role, rules, plan, times))
        best = max(payback for payback, _ in weighed)
        least = (1 - self.s.hurdle_width / 2) * min(1, best)
        plans = zip(self.recipes[role], weighed, strict=True)
        wanted = {good for plan, (pay, _) in plans if pay >= least for good in plan[0].held()}
        if any(urgent for _, urgent in weighed):
            return best, 1, wanted
        return best, clamp(1 + (best - 1) / self.s.hurdle_width, 0, 1), wanted

    def forage(self, trader, luck):
        s, kept = self.s, 0
        good = next((good for good in self.sells[trader.role] if good in self.seeds), None)
        if good is None or self.draw(luck, 0) >= s.forage_chance:
            return
        if s.forage_below:
            if self.supply[good] > s.forage_below * self.demand[good]:
                return
            kept = min(self.buys[trader.role].get(good, 0), self.limits[trader.role][good] - 1)
        trader.stock[good] += trader.stock[good] <= kept

    def finish_batch(self, trader, luck, scale, plan, times):
        s, stock, beliefs = self.s, trader.stock, trader.beliefs
        recipe, _, inputs, outputs = plan
        outlay, expected, made = s.wage_in_cost * s.wage * recipe.rounds, {}, {}
        for _, (good, term) in inputs:
            outlay += term.amount * term.chance * beliefs[good].paid
        if turn := recipe.converts:
            outlay += times * turn.take * beliefs[turn.source].paid
            expected[turn.product] = times * turn.give * scale
            made[turn.product] = expected[turn.product] + self.draw(luck, 1)
        for number, (good, term) in outputs:
            expected[good] = term.amount * term.chance * scale
            if term.chance == 1 or self.draw(luck, 2 + 2 * number) < term.chance:
                made[good] = term.amount * scale + self.draw(luck, 3 + 2 * number)
        for good, units in made.items():
            stock[good] += max(0, min(int(units), s.stock_limit - stock[good]))
        worth = 0.0
        for good, units in expected.items():
            worth += units * self.quote[good]
        for good in expected if worth else ():
            cost = outlay / worth * self.quote[good]
            beliefs[good].cost = towards(beliefs[good].cost, cost, s.cost_weight)

    def cover(self, rules, pledged, slot, good, selling, price, quantity):
        person, barred = self.people[slot], (slot, good) in rules.barred
        if selling:
            spare = person.stock[good] - pledged.get((slot, good), 0)
            spare = 0 if person.credit < person.loan else spare
            quantity = 0 if barred or rules.capped(good, price) < price else min(quantity, spare)
            pledged[slot, good] = pledged.get((slot, good), 0) + quantity
        else:
            price = rules.capped(good, price)
            own = max(0, person.cash - person.credit - pledged.get(slot, 0))
            quantity = 0 if barred else min(quantity, own // price)
            pledged[slot] = pledged.get(slot, 0) + quantity * price
        return Offer(slot, good, selling, price, quantity, "order", barred)

    def make_offers(self, trader, luck, rules, pledged):
        s, cash = self.s, trader.cash - pledged.get(trader.slot, 0)
        payback, keen, wanted = self.prospects[trader.role]
        for good in self.wares[trader.role]:
            belief, held = trader.beliefs[good], trader.stock[good]
            need, made = self.buys[trader.role].get(good, 0), good in self.sells[trader.role]
            limit = self.limits[trader.role][good]
            favour = clamp((self.quote[good] - belief.centre) / (2 * belief.width) + 0.5, 0, 1)
            surplus = held - pledged.get((trader.slot, good), 0) - need
            barred = (trader.slot, good) in rules.barred
            if made and surplus >= 0:
                least = belief.cost / max(1 - rules.taxes.get(good, 0), 1e-9)
                least = min(least, s.price_ceiling)
                if surplus and rules.capped(good, cents(least)) == cents(least):
                    full = min(1, surplus / (s.work_below * limit))
                    guess = self.guess(luck, good, belief, full)
                    guess = towards(guess, guess / max(1, payback), s.undercut * full)
                    price = max(cents(min(guess, s.price_ceiling)), cents(least * s.least_ask), 1)
                    price = rules.capped(good, price)
                    quantity = max(1, int(favour * surplus + 0.5))
                    if quantity := quantity if barred else self.bring(good, quantity):
                        yield Offer(trader.slot, good, True, price, quantity, "own", barred)
                continue
            if good not in wanted:
                continue
            guess = self.guess(luck, good, belief, min(1, held / limit))
            price = rules.capped(good, max(1, cents(min(guess, s.price_ceiling))))
            use = self.use[trader.role][good]
            ahead = 0 if made else int((1 - favour) * (limit - held) + 0.5)
            if s.buying_pace:
                busy = clamp(1 - self.mean_idle[trader.role] / self.members[trader.role], 0, keen)
                pace = s.buying_pace * use * busy * (1 - held / limit)
                ahead = min(ahead, max(1, int(pace + 0.5))) if keen else 0
            if (quantity := min(max(need - held, ahead), limit - held, cash // price)) > 0:
                cash -= 0 if barred else quantity * price
                yield Offer(trader.slot, good, False, price, quantity, "own", barred)

    def guess(self, luck, good, belief, full):
        place = towards(self.draw(luck, self.index[good]), 1 - full, self.s.stock_pressure)
        centre = towards(belief.centre, self.anchor[good], self.s.anchor_weight)
        return self.mood[good] * (centre + belief.width * (2 * place - 1))

    def bring(self, good, quantity):
        self.ready[good] += quantity
        wanted = self.s.glut_limit * max(self.s.least_demand, self.demand[good])
        if good in self.sought or not 0 < wanted < self.mean_ready[good]:
            return quantity
        total = self.carried[good] + quantity * (wanted / self.mean_ready[good])
        self.carried[good] = total - int(total)
        return int(total)

    def shoppers(self, good, rules):
        if not self.town:
            return [] if good in rules.restricted else [NOBODY]
        able = [p.slot for p in self.people if p.householder and (p.slot, good) not in rules.barred]
        if good not in rules.restricted:
            return able
        pairs = [
            (seller, buyer)
            for seller, buyer, ware in sorted(set(rules.allowed))
            if ware == good and buyer in able and (seller, good) not in rules.barred
        ]
        stocked = [buyer for seller, buyer in pairs if self.people[seller].stock[good]]
        return stocked or [buyer for _, buyer in pairs]

    def household_budget(self, traders):
        s, idle, slack = self.s, 0, 0
        most = cents(s.counted_wealth * s.starting_money)
        held = sum(min(trader.cash, most) if most else trader.cash for trader in traders)
        lost = len(traders) * s.starting_money - held / 100
        for role, members in self.members.items():
            idle += self.mean_idle[role]
            slack += members * (self.margin[role] - s.usual_margin)
        budget = s.wage * len(traders) + s.household_feedback * lost
        budget -= (s.wage - s.idle_fine) * min(idle, s.household_thrift * len(traders))
        budget += s.household_stimulus * s.wage * slack
        return s.household_spending * max(0, budget)

    def household_bids(self, traders, key, rules):
        s, rungs, budget = self.s, self.s.household_bids, self.household_budget(traders)
        shares = sum(good.household_share for good in self.economy.good_specs.values())
        for good, spec in self.economy.good_specs.items():
            if not spec.household_share:
                continue
            spending, backlog = budget * (spec.household_share / shares), 0
            if s.household_saving:
                limit = s.household_saving * max(spending, self.quote[good])
                self.savings[good] = min(self.savings[good], limit) + spending
                spending = max(0, self.savings[good] - s.household_buffer * self.quote[good])
                backlog = clamp(self.savings[good] / limit, 0, 1)
            if not (shoppers := self.shoppers(good, rules)):
                continue
            luck = self.subkey(key, self.index[good])
            middle = self.mood[good] * towards(self.quote[good], self.anchor[good], s.anchor_weight)
            middle *= 1 + s.household_swing * (2 * self.draw(luck, rungs) - 1)
            middle *= 1 + s.household_urgency * backlog
            for rung in range(rungs):
                chance = self.subkey(luck, rung)
                step = s.household_spread * (2 * (rung + self.draw(chance, rung)) / rungs - 1)
                price = cents(
                    min(middle * (1 + step), s.price_ceiling - bool(s.household_saving) / 100)
                )
                price = rules.capped(good, max(1, price))
                units = int(spending / rungs * 100 / price + self.draw(chance, rungs))
                if s.household_saving and rung == rungs - 1 and self.savings[good] > 0:
                    units = units or 1
                most = 1 + len(self.people) // rungs if self.town else 1
                bidders = min(-(-units // s.household_basket), most)
                for bidder in range(bidders):
                    slot = shoppers[int(self.draw(chance, rungs + 1 + bidder) * len(shoppers))]
                    yield Offer(slot, good, False, price, (units + bidder) // bidders, "household")

    def auction(self, good, bids, asks, rules):
        first, par = 0, rules.capped(good, cents(self.quote[good]))
        for bid in bids:
            while first < len(asks) and asks[first].filled == asks[first].quantity:
                first += 1
            for place in range(first, len(asks)):
                ask = asks[place]
                if ask.price > bid.price or bid.filled == bid.quantity:
                    break
                quantity = min(bid.quantity - bid.filled, ask.quantity - ask.filled)
                low, high = ask.price, bid.price
                if self.s.orders_at_quote and bid.kind == "order" != ask.kind:
                    low = max(low, par)
                if self.s.orders_at_quote and ask.kind == "order" != bid.kind:
                    high = min(high, par)
                if quantity and low <= high and rules.permits(ask.slot, bid.slot, good):
                    price = clamp((bid.price + ask.price) // 2, low, high)
                    for offer in (bid, ask):
                        offer.filled += quantity
                        offer.value += quantity * price
                    household = bid.kind == "household"
                    yield bid.slot, ask.slot, self.index[good], price, quantity, household

    def requote(self, good, bids, asks, guarded):
        s, price = self.s, self.quote[good]
        if volume := sum(ask.filled for ask in asks):
            price = sum(ask.value for ask in asks) / (volume * 100)
        elif bids and not asks and not self.ready[good]:
            price = min(bids[0].price / 100, s.price_ceiling)
        goal, supply, demand = price, *(sum(o.quantity for o in book) for book in (asks, bids))
        if guarded:
            goal, supply, demand = self.without_orders(good, bids, asks)
        goal = clamp(goal, s.price_floor, s.price_ceiling)
        self.quote[good] = towards(self.quote[good], goal, s.quote_weight)
        if good not in self.capped:
            self.anchor[good] = towards(self.anchor[good], self.quote[good], s.trend_weight)
        self.mean_ready[good] = towards(self.mean_ready[good], self.ready[good], s.quote_weight)
        for mean, units in ((self.supply, supply), (self.demand, demand)):
            mean[good] = towards(mean[good], units, s.quote_weight)
        return price

    def without_orders(self, good, bids, asks):
        """The round's price, supply and demand, as the townspeople saw them."""
        bids, asks = ([o for o in book if o.kind != "order"] for book in (bids, asks))
        price, own = self.quote[good], bids + asks
        named = [cents(price), *(o.price for o in own)]
        low, high = min(named), max(named)
        if units := sum(o.filled for o in own):
            price = sum(clamp(o.value, o.filled * low, o.filled * high) for o in own) / (
                units * 100
            )
        elif bids and not asks and not self.ready[good]:
            price = bids[0].price / 100
        imported = sum(o.filled for o in bids) - sum(o.filled for o in asks)
        supply, demand = (sum(o.quantity for o in book) for book in (asks, bids))
        return price, supply + max(imported, 0), demand + max(-imported, 0)

    def settle(self, offer, rules, earned, commission):
        if offer.kind == "household":
            self.treasury -= offer.value
            self.savings[offer.good] -= offer.value / 100
            return
        person = self.people[offer.slot]
        rate = rules.taxes.get(offer.good, 0) + commission * (offer.kind == "order")
        tax = min(offer.value, int(offer.value * rate + 0.5)) if offer.selling else 0
        income = offer.value - tax if offer.selling else -offer.value
        person.cash += income
        person.stock[offer.good] += -offer.filled if offer.selling else offer.filled
        self.treasury += tax
        if offer.kind == "own" and not offer.barred:
            earned[person.role] += income
            self.learn(person, offer)

    def learn(self, trader, offer):
        s, good = self.s, offer.good
        belief, quote = trader.beliefs[good], self.quote[good]
        if offer.filled and not offer.selling:
            belief.paid = towards(belief.paid, offer.value / (offer.filled * 100), s.paid_weight)
        if offer.filled >= s.success_fill * offer.quantity:
            if abs(belief.centre - quote) > s.tolerance * quote:
                belief.centre = towards(belief.centre, quote, s.belief_weight)
            belief.width -= s.width_step * belief.centre
        else:
            offered = self.demand[good] + self.supply[good]
            imbalance = (self.demand[good] - self.supply[good]) / offered if offered else 0
            goal = quote * (1 + s.imbalance_push * imbalance)
            belief.centre = towards(belief.centre, goal, s.belief_weight)
            belief.width += s.width_step * belief.centre
            if offer.selling:
                belief.cost *= 1 - s.markdown
            elif trader.stock[good] < self.buys[trader.role][good]:
                belief.centre = s.leapfrog * max(belief.centre, quote)
        belief.centre = clamp(belief.centre, s.price_floor, s.price_ceiling)
        belief.width = clamp(belief.width, s.min_width * belief.centre, s.max_width * belief.centre)

    def transfer(self, payer, payee, amount):
        for person, paid in ((self.people[payer], amount), (self.people[payee], -amount)):
            person.cash -= paid
            self.note_outflow(person, paid)

    def note_outflow(self, person, value):
        most = cents(self.s.starting_money) * self.s.fresh_start_loans
        person.outflow = clamp(person.outflow + value, -most, most)

    def keep_accounts(self, orders, quotes):
        for order in orders:
            worth = order.filled * cents(quotes[order.good])
            gave, got = (worth, order.value) if order.selling else (order.value, worth)
            self.note_outflow(self.people[order.slot], gave - got)
        for person in self.people:
            person.outflow -= int(self.s.loan_forgiveness * person.outflow)
            person.loan -= int(self.s.loan_forgiveness * person.loan)
            person.credit = min(person.cash, person.loan)
            person.cash -= person.credit
            self.treasury += person.credit

    def close(self, traders, earned, idle, rules):
        s, start = self.s, cents(self.s.starting_money)
        census = dict(self.members)
        for role, total in earned.items():
            each = total / (100 * max(1, census[role]))
            self.profit[role] = towards(self.profit[role], each, s.profit_weight)
            self.trend[role] = towards(self.trend[role], each, s.switch_weight)
            self.mean_idle[role] = towards(self.mean_idle[role], idle[role], s.idle_weight)
            if (outlay := self.outlay[role] * census[role]) and rules.scales.get(role, 1):
                step = s.margin_weight * total / (100 * outlay)
                margin = self.margin[role] - step * min(1, s.margin_members / census[role])
                self.margin[role] = clamp(margin, s.min_margin, s.max_margin)
        for trader in traders:
            tax = int(s.wealth_tax * max(0, trader.cash - start))
            trader.cash -= tax
            self.treasury += tax
            least = start if trader.defaulted else cents(s.idle_fine)
            if trader.cash + trader.credit < least:
                old = trader.role
                census[old] -= 1
                trader.role = min(census, key=census.get)
                if census[trader.role] >= s.min_members:
                    profit = self.trend if s.switch_chance else self.profit
                    open_roles = [role for role in census if self.has_room(role, census)]
                    trader.role = max(open_roles, key=profit.get, default=old)
                trader.role = old if trader.defaulted else trader.role
                self.move_idleness(old, trader.role)
                census[trader.role] += 1
                trader.loan = trader.credit = max(0, trader.outflow)
                purse = max(trader.cash, start - trader.loan)
                self.treasury -= purse - trader.cash
                trader.cash, trader.beliefs = purse, self.fresh()
                trader.stock = dict.fromkeys(trader.stock, 0)
                trader.batch = None
        return census

    def has_room(self, role, census):
        s = self.s
        if s.hurdle_width and self.pinned.intersection(self.sells[role]):
            return True
        return not s.switch_chance or self.mean_idle[role] <= s.switch_below * census[role]

    def move_idleness(self, old, new):
        moved = min(1, self.mean_idle[old]) if self.s.switch_chance else 0
        self.mean_idle[old] -= moved
        self.mean_idle[new] += moved

    def switch(self, key, census, rules):
        s, people, idle = self.s, self.people, self.mean_idle

        def appeal(role):
            spare = max(0, idle[role] - 1) / max(1, census[role])
            return self.trend[role] - s.switch_idleness * s.wage * spare

        smallest = min(census, key=census.get)
        for mover in people if s.switch_chance else ():
            old, luck = mover.role, self.subkey(key, mover.slot)
            if not old or self.draw(key, mover.slot) >= s.switch_chance:
                continue
            if census[old] <= s.switch_floor or mover.slot in rules.staying:
                continue
            everyone = [role for role, members in census.items() for _ in range(members)]
            new = everyone[int(self.draw(luck, 0) * len(everyone))]
            if census[smallest] < s.switch_floor:
                new = smallest
            elif (
                idle[old] < s.switch_spare
                or not self.has_room(new, census)
                or appeal(new) - appeal(old) <= s.wage * (s.switch_gap + self.draw(luck, 1))
            ):
                continue
            census[old], census[new] = census[old] - 1, census[new] + 1
            self.move_idleness(old, new)
            mover.role, mover.beliefs, mover.batch = new, self.fresh(), None
