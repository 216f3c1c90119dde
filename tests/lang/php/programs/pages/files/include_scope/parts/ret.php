<?php return $local;
