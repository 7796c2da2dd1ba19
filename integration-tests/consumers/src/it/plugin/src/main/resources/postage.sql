SELECT sum(postage(kilos)) FROM parcels WHERE kilos <= (SELECT max(kilos) FROM parcels)
