<?php
// PHP 8.4: an interface's properties take no room in an object.
// never: <p>2 2</p>
interface Named { public $first { get; } public $second { get; } }
class Person implements Named { public $age = 1, $second = 3, $first = 2; }
$person = new Person;
echo "<p>$person->age $person->first</p>";
if ($person->age != 1) echo '<dead>';
