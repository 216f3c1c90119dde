<?php
// A builder does its work in its destructor, also where the heap is too large to search.
// request: x=1
// never: <p>0</p><i>kept</i>
class Registry { public $items = []; }
class Builder {
    function __construct(private $registry, private $name) {}
    function __destruct() { $this->registry->items[$this->name] = new stdClass(); }
}
class Kept { function __destruct() { echo '<i>kept</i>'; } }
function configure($registry) {
    for ($i = 0; $i < 700; $i++) new Builder($registry, "service$i");
    $registry->kept = [new Kept()];
}
$registry = new Registry();
configure($registry);
echo '<p>', count($registry->items), '</p>';
