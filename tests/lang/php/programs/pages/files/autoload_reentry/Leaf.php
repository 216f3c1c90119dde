<?php
class Leaf extends Left {
    function describe() { return $this->width; }
}
