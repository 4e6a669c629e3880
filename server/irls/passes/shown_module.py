"""Which op of the module a dump shows. Its header does not say, but its name, its text and its turn do."""

from collections import Counter

from irls.base.job import Job
from irls.passes.log import PassLog
from irls.passes.scopes import Scope, Sighting
from irls.passes.spelling import blanked

MODULE = "builtin.module"


class ShownModule:
    def __init__(self, log: PassLog) -> None:
        self._log = log
        # The outermost op, once a dump is known to show it; and the ops that no dump has shown inside another.
        self.root: Scope | None = None
        self.orphans: dict[tuple[str, str], Scope] = {}
        self._namesakes: dict[tuple[str, str], dict[Scope, None]] = {}
        self._last: Scope | None = None
        # For later dumps, which of several namesakes is due.
        self._turns: dict[int, Scope] = {}

    def is_outermost(self, sighting: Sighting) -> bool:
        header = self._log.dumps[sighting.dump].header
        return bool(header.op_name) or (sighting.ir.is_top_level and sighting.op.kind.name == MODULE)

    def locate(self, sighting: Sighting) -> Job[Scope | None]:
        """None if no dump has shown this op before."""
        if self.is_outermost(sighting):
            return self.root or self.orphans.get(sighting.identity)
        candidates = list(self._namesakes.get(sighting.identity, ()))
        # Only at the end of a text can the blank lines that mark the outermost op have been lost.
        if self.root in candidates and len(candidates) > 1 and sighting.dump + 1 < len(self._log.dumps):
            candidates.remove(self.root)
        if not candidates:
            return self._renamed(sighting)
        if len(candidates) > 1:
            candidates = self._in_folder(sighting, candidates) or candidates
        if len(candidates) == 1:
            return candidates[0]
        if self._turns.get(sighting.dump) in candidates:
            return self._turns.pop(sighting.dump)
        return (yield from self._choose(sighting, candidates))

    def _renamed(self, sighting: Sighting) -> Scope | None:
        """A module whose own symbol has changed still holds the same ones."""
        for key, _ in sighting.inner():
            for known in self._namesakes.get(key[:2], ()) if key[1] else ():
                if known.parent is not None and known.parent.key[0] == sighting.op.kind.name:
                    return known.parent
        return None

    def _in_folder(self, sighting: Sighting, candidates: list[Scope]) -> list[Scope]:
        path = self._log.dumps[sighting.dump].path

        def fits(scope: Scope) -> bool:
            keys = [each.key for each in (scope, *scope.ancestors())]
            names = [f"{name.replace('.', '_')}_{symbol or 'no-symbol-name'}" for name, symbol, _ in keys]
            depth = len(names)
            return (
                path is not None
                and list(path.parts[-2 : -2 - depth : -1]) == names
                and path.name.split("_")[depth - 1].isdigit()
            )

        return [scope for scope in candidates if fits(scope)]

    def _choose(self, sighting: Sighting, candidates: list[Scope]) -> Job[Scope]:
        symbols = {key[1] for key, _ in sighting.inner()}
        overlaps = [_overlap(symbols, {key[1] for key in scope.children}) for scope in candidates]
        best = max(overlaps)
        candidates = [scope for scope, overlap in zip(candidates, overlaps, strict=True) if overlap == best]
        if len(candidates) == 1:
            return candidates[0]
        shapes = _shapes(sighting)
        around = {self._last, *self._last.ancestors()} if self._last else set()
        ranks = {}
        for scope in candidates:
            theirs = _shapes(scope.sighting)
            likeness = (shapes & theirs).total() / (shapes | theirs).total()
            ranks[scope] = likeness, len(around.intersection([scope, *scope.ancestors()]))
            yield
        likeliest = max(candidates, key=ranks.__getitem__)
        peers = [scope for scope in candidates if _kinds(scope) == _kinds(likeliest)]
        if len(peers) > 1 and (yield from self._plan_turns(sighting, peers)):
            return self._turns.pop(sighting.dump)
        return likeliest

    def _plan_turns(self, sighting: Sighting, peers: list[Scope]) -> Job[bool]:
        """One thread takes each op through the whole of a nested pipeline, so the same passes recur for each peer."""
        peers = sorted(peers, key=_text_order)
        enclosing = set.intersection(*[set(scope.ancestors()) for scope in peers])
        identities = {scope.identity for scope in enclosing} - {
            scope.identity for peer in peers for scope in set(peer.ancestors()) - enclosing
        }
        turns = []
        for index in range(sighting.dump, len(self._log.dumps)):
            ir = yield from self._log.ir(index)
            later = None if ir.cut_off else Sighting(index, ir, ir.ops[0])
            if later is None or self.is_outermost(later):
                break
            if later.identity == sighting.identity:
                turns.append(index)
            elif later.identity in identities:
                break
        headers = [self._log.dumps[index].header for index in turns]
        length = len(turns) // len(peers)
        if not length or headers != headers[:length] * len(peers):
            return False
        self._turns.update({index: peers[place // length] for place, index in enumerate(turns)})
        return True

    def gather(self, sighting: Sighting, scope: Scope | None) -> tuple[Scope, bool]:
        """The op as it stood before this dump, with the orphans that are now seen to be inside it, if there were any.

        An op that is new has the dump's own text wherever no orphan says otherwise.
        """
        is_outermost = self.is_outermost(sighting)
        if scope is None:
            scope = Scope((*sighting.identity, 0), None, sighting, None)
        self._unlist(scope)
        if self.orphans.get(scope.identity) is scope:
            del self.orphans[scope.identity]
        found = False
        if self.orphans:
            holders = set(scope.ancestors())
            now = Scope(scope.key, None, sighting, None)
            for inner in sorted(now.subtree(), key=lambda each: len(each.ancestors()))[1:]:
                orphan = self.orphans.get(inner.identity)
                if orphan is not None and orphan not in holders:
                    self._move(orphan, scope.find(inner.path_from(now)[:-1]) or scope)
                    found = True
            for orphan in list(self.orphans.values()) if is_outermost else []:
                self._move(orphan, scope)
                found = True
        if is_outermost:
            self.root = scope
        return scope, found

    def _move(self, orphan: Scope, parent: Scope) -> None:
        self._unlist(self.orphans.pop(orphan.identity))
        parent.adopt(orphan)

    def update(self, scope: Scope, sighting: Sighting) -> None:
        """After `gather`, let the dump replace the op."""
        scope.show(sighting)
        if scope.identity != sighting.identity:
            old, scope.key = scope.key, (*sighting.identity, 0)
            if scope.parent is not None:
                siblings = scope.parent.children.items()
                scope.parent.children = {scope.key if key == old else key: each for key, each in siblings}
        if scope.parent is None and scope is not self.root:
            self.orphans[scope.identity] = scope
        for each in scope.subtree():
            self._namesakes.setdefault(each.identity, {})[each] = None
        self._last = scope

    def _unlist(self, scope: Scope) -> None:
        for each in scope.subtree():
            namesakes = self._namesakes.get(each.identity, {})
            namesakes.pop(each, None)
            if not namesakes:
                self._namesakes.pop(each.identity, None)


def _overlap(one: set[str], other: set[str]) -> float:
    return len(one & other) / len(one | other) if one or other else 1.0


def _shapes(sighting: Sighting) -> Counter[str]:
    return Counter(map(blanked, sighting.ir.lines[sighting.op.first : sighting.op.end]))


def _kinds(scope: Scope) -> list[str]:
    return [ancestor.key[0] for ancestor in scope.ancestors()]


def _text_order(scope: Scope) -> list[int]:
    return [each.slot.first if each.slot else 0 for each in reversed([scope, *scope.ancestors()])]
