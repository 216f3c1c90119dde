<?php
trait Sized { public $width = 7, $height = 8; }
